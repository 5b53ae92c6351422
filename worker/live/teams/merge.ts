import type { SQLWrapper } from 'drizzle-orm';
import { not, type SQL, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { existsIn, updateOrReplace } from '../../platform/db/sql.ts';
import { build } from '../../platform/db/statement.ts';
import type { Merging } from '../../platform/feature.ts';
import type { Merge } from '../../players/identity/merge.ts';
import { isInStep, mergeStatements } from '../../players/identity/merge.ts';
import { IS_INVITED, isOpenSeatOf } from './storage/reads.ts';
import { trimNoticesOf } from './storage/writes.ts';
import { messages, notices, seats, turns } from './tables.ts';

/** A player has one seat in a game. If both have one, the caller's stays, unless only the other played to the end. */
function moveSeats({ from, into }: Merge): SQL {
  const either = alias(seats, 'either');
  const kept = (column: SQLWrapper): SQL => sql`(
    select ${column} from ${seats} ${either}
    where ${either.gameId} = ${seats.gameId} and ${either.playerId} in (${from}, ${into})
    order by ${either.urgency} desc, ${either.playerId} = ${into} desc limit 1)`;
  const [urgency, listedAt, seenAt, state] = [
    either.urgency,
    either.listedAt,
    either.seenAt,
    either.state,
  ].map(kept);
  return updateOrReplace(
    seats,
    { playerId: into, urgency, listedAt, seenAt, state },
    isInStep(seats.playerId, from, [seats.gameId, seats.playerId]),
  );
}

function moveTurns({ from, into }: Merge): SQLWrapper {
  return build
    .update(turns)
    .set({ playerId: into })
    .where(isInStep(turns.playerId, from, [turns.gameId, turns.number]));
}

function moveMessages({ from, into }: Merge): SQLWrapper {
  return build
    .update(messages)
    .set({ playerId: into })
    .where(isInStep(messages.playerId, from, [messages.gameId, messages.channel, messages.number]));
}

/** Whether a notice is one that the player got or caused. */
export function isNoticeOf(player: SQL): SQL {
  return sql`${notices.playerId} = ${player} or (${notices.byPlayerId} = ${player} and ${notices.byPlayerId} <> '')`;
}

function moveNotices({ from, into }: Merge): SQL {
  const moved = (column: SQLWrapper): SQL => sql`iif(${column} = ${from}, ${into}, ${column})`;
  return updateOrReplace(
    notices,
    { playerId: moved(notices.playerId), byPlayerId: moved(notices.byPlayerId) },
    isNoticeOf(from),
  );
}

export const merging: Merging = {
  obstacles: [
    {
      when: (from) => existsIn(seats, isOpenSeatOf(from), not(IS_INVITED)),
      reason: 'The other player is in a team game that is not over. Finish it or leave it first.',
    },
    {
      when: (from) => existsIn(seats, isOpenSeatOf(from), IS_INVITED),
      reason: 'The other player is invited to a team game. Decline the invitation first.',
    },
  ],
  step: mergeStatements(moveSeats, moveTurns, moveMessages, moveNotices, ({ into }) => trimNoticesOf(into)),
};
