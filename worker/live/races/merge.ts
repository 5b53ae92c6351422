import type { SQL, SQLWrapper } from 'drizzle-orm';
import { eq, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { updateOrReplace } from '../../platform/db/sql.ts';
import type { Merging } from '../../platform/feature.ts';
import { callWithRetry } from '../../platform/objects.ts';
import type { Services } from '../../platform/services.ts';
import { isInStep, mergeStatements } from '../../players/identity/merge.ts';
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
    ({ from, into }) => updateOrReplace(roomSeats, { playerId: into }, eq(roomSeats.playerId, from)),
    // A player has one result in a race. If both ran in it, the better one stays.
    ({ from, into }) => {
      const either = alias(raceResults, 'either');
      const better = (column: SQLWrapper): SQL => sql`(
        select ${column} from ${raceResults} ${either}
        where ${either.raceId} = ${raceResults.raceId} and ${either.playerId} in (${from}, ${into})
        order by ${either.rank}, ${either.playerId} limit 1)`;
      const [rank, status, timeMs, moves] = [either.rank, either.status, either.timeMs, either.moves].map(
        better,
      );
      return updateOrReplace(
        raceResults,
        { playerId: into, rank, status, timeMs, moves },
        isInStep(raceResults.playerId, from, [raceResults.raceId, raceResults.playerId]),
      );
    },
  ),
};
