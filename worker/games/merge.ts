import { type SQL, sql } from 'drizzle-orm';
import type { Merging } from '../feature.ts';
import { type Merge, mergeStatements, ROWS_IN_A_STEP } from '../players/index.ts';
import { openSeats } from './storage/reads.ts';
import { URGENCY } from './storage/stored.ts';
import { NOTICES_KEPT } from './storage/writes.ts';
import { messages, notices, seats, turns } from './tables.ts';

/** A player has one seat in a game. If both have one, the caller's stays, unless only the other played to the end. */
function moveSeats({ from, into }: Merge): SQL {
  return sql`
    update or replace ${seats} as moved set player_id = ${into}, (urgency, listed_at, seen_at, state) = (
      select urgency, listed_at, seen_at, state from ${seats}
      where game_id = moved.game_id and player_id in (${from}, ${into})
      order by urgency desc, player_id = ${into} desc limit 1)
    where player_id = ${from}
      and game_id in (select game_id from ${seats} where player_id = ${from} limit ${ROWS_IN_A_STEP})`;
}

function moveTurns({ from, into }: Merge): SQL {
  return sql`
    update ${turns} set player_id = ${into} where (game_id, number) in (
      select game_id, number from ${turns} where player_id = ${from} limit ${ROWS_IN_A_STEP})`;
}

function moveMessages({ from, into }: Merge): SQL {
  return sql`
    update ${messages} set player_id = ${into} where (game_id, channel, number) in (
      select game_id, channel, number from ${messages} where player_id = ${from} limit ${ROWS_IN_A_STEP})`;
}

/** Those that the player got, and those that they caused. */
function moveNotices({ from, into }: Merge): SQL {
  return sql`
    update or replace ${notices} set player_id = iif(player_id = ${from}, ${into}, player_id),
      by_player_id = iif(by_player_id = ${from}, ${into}, by_player_id)
    where player_id = ${from} or (by_player_id = ${from} and by_player_id <> '')`;
}

function trimNotices({ into }: Merge): SQL {
  return sql`
    delete from ${notices} where player_id = ${into} and (game_id, kind, by_player_id) in (
      select game_id, kind, by_player_id from ${notices} where player_id = ${into}
      order by created_at desc limit -1 offset ${NOTICES_KEPT})`;
}

export const merging: Merging = {
  obstacles: [
    {
      when: (from) => sql`exists (select 1 from ${openSeats(from)} and urgency <> ${URGENCY.invited})`,
      reason: 'The other player is in a team game that is not over. Finish it or leave it first.',
    },
    {
      when: (from) => sql`exists (select 1 from ${openSeats(from)} and urgency = ${URGENCY.invited})`,
      reason: 'The other player is invited to a team game. Decline the invitation first.',
    },
  ],
  step: mergeStatements(moveSeats, moveTurns, moveMessages, moveNotices, trimNotices),
};
