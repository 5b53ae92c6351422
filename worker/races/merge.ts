import { sql } from 'drizzle-orm';
import { callWithRetry } from '../core/objects.ts';
import type { Merging } from '../feature.ts';
import { mergeStatements, ROWS_IN_A_STEP } from '../players/index.ts';
import type { Services } from '../services.ts';
import { roomsOfPlayer } from './queries.ts';
import { roomOf } from './rooms.ts';
import { raceResults, roomSeats } from './tables.ts';

/**
 * A room would save the round under the old id, and so lose the result. Between rounds nothing is at stake:
 * before the next one, a room drops whoever is no longer a player.
 */
async function findRunningRace(services: Services, player: string): Promise<string | undefined> {
  const seats = await services.db.all(roomsOfPlayer({ player }));
  const rooms = await Promise.all(
    seats.map(({ code }) => callWithRetry(services.runtime, () => roomOf(services, code).describe())),
  );
  const racing = rooms.find((room) => room?.state === 'ready' || room?.state === 'playing');
  return (
    racing && `A race is being run in the other player's room ${racing.code}. Try again when it is over.`
  );
}

export const merging: Merging = {
  findLiveObstacle: findRunningRace,
  step: mergeStatements(
    ({ from, into }) => sql`update or replace ${roomSeats} set player_id = ${into} where player_id = ${from}`,
    // A player has one result in a race. If both ran in it, the better one stays.
    ({ from, into }) => sql`
      update or replace ${raceResults} as moved set player_id = ${into}, (rank, status, time_ms, moves) = (
        select rank, status, time_ms, moves from ${raceResults}
        where race_id = moved.race_id and player_id in (${from}, ${into}) order by rank limit 1)
      where player_id = ${from}
        and race_id in (select race_id from ${raceResults} where player_id = ${from} limit ${ROWS_IN_A_STEP})`,
  ),
};
