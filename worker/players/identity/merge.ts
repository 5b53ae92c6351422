// The record of a merge, and the players' own part in it. A merge is under way while the merged player's row exists.

import { and, eq, isNotNull, ne, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { alias } from 'drizzle-orm/sqlite-core';
import { commas, insertSelect, select, valueIn } from '../../platform/db/sql.ts';
import type { None } from '../../platform/db/statement.ts';
import { build, type Params, type Query, statement, written } from '../../platform/db/statement.ts';
import type { MergeIds, MergeRequest, Merging } from '../../platform/feature.ts';
import { isActive, signedUpAt } from './queries.ts';
import { deleteSessionsIn, MAX_SESSIONS, ownerOfToken } from './sessions.ts';
import { merges, players, sessions } from './tables.ts';

/** A step moves this many rows of each table, except those of daily play. */
const ROWS_IN_A_STEP = 1000;

/** A merge as its statements see it. Each is null unless the merge is under way, so that a late statement matches no row. */
export interface Merge {
  from: SQL<string>;
  into: SQL<string>;
  /** As the table has it. */
  puzzles: SQL<string>;
}

const folded = alias(players, 'folded');
const record = alias(merges, 'record');

const UNDER_WAY = sql`${players} ${folded} cross join ${merges} ${record}
  on ${record.mergedId} = ${folded.id} where ${folded.status} = 'merged'`;

export const IS_ANY_MERGE_UNDER_WAY: SQL = sql`exists (select 1 from ${UNDER_WAY})`;

export function mergeOf(p: Params<MergeIds>): Merge {
  const field = <Type>(column: SQLWrapper): SQL<Type> =>
    written(
      sql`(select ${column} from ${UNDER_WAY} and ${folded.id} = ${p.from} and ${record.playerId} = ${p.into})`,
    ) as SQL<Type>;
  return { from: field(record.mergedId), into: field(record.playerId), puzzles: field(record.puzzles) };
}

/** Makes the queries, for one batch, of a feature's `begin` or `step`. */
export function mergeStatements(...writes: ((merge: Merge) => SQLWrapper)[]): (ids: MergeIds) => Query[] {
  const statements = writes.map((write) => statement((p: Params<MergeIds>) => write(mergeOf(p))));
  return (ids) => statements.map((query) => query(ids));
}

/** Whether a row is among the next few whose `owner` is the merged player. `key` is the table's primary key. */
export function isInStep(owner: SQLiteColumn, from: SQL, key: SQLiteColumn[]): SQL {
  return sql`(${commas(key)}) in (
    select ${commas(key)} from ${owner.table} where ${owner} = ${from} limit ${ROWS_IN_A_STEP})`;
}

/** The id that a player goes by now: their own, unless they were merged into another. */
export function currentIdOf(player: SQLWrapper): SQL {
  return sql`coalesce(${valueIn(record.playerId, eq(record.mergedId, player))}, ${player})`;
}

/** The id of the player who is being merged into this one, or null. */
function mergingInto(player: SQL): SQL {
  return sql`(select ${folded.id} from ${UNDER_WAY} and ${record.playerId} = ${player})`;
}

const MERGE_IDS = { from: record.mergedId, into: record.playerId };

export const selectMergeInto = statement((p: Params<{ into: string }>) =>
  select(MERGE_IDS, sql`from ${UNDER_WAY} and ${record.playerId} = ${p.into}`),
);

export const selectOldestMerge = statement((_: Params<None>) =>
  select(MERGE_IDS, sql`from ${UNDER_WAY} order by ${record.mergedAt} limit 1`),
);

/** Records a merge if `when` holds, both players are in good standing, and both tokens still have full powers. */
export function recordMerge(p: Params<MergeRequest & { now: number }>, when: SQL): SQL {
  return insertSelect(
    merges,
    { mergedId: p.from, playerId: p.into, mergedAt: p.now },
    sql`where ${ownerOfToken(p.fromToken)} = ${p.from} and ${ownerOfToken(p.intoToken)} = ${p.into}
        and ${isActive(p.from)} and ${isActive(p.into)} and ${when}
      on conflict do nothing`,
  );
}

/** Ends a merge if `when` holds. */
export function endMerge({ from }: Merge, when: SQL): SQLWrapper {
  return build.delete(players).where(and(eq(players.id, from), when));
}

/** When a player is deleted, so is what has not yet been merged into them. */
export const abandonMerge = statement((p: Params<{ id: string }>) =>
  build
    .update(players)
    .set({ status: 'deleted' })
    .where(eq(players.id, mergingInto(p.id))),
);

export const deleteMerges = statement((p: Params<{ id: string }>) =>
  build.delete(merges).where(eq(merges.playerId, p.id)),
);

const markMerged = statement((p: Params<MergeIds>) =>
  build
    .update(players)
    .set({ status: 'merged', name: 'Merged player', nameKey: '', recoveryHash: null })
    .where(and(eq(players.id, p.from), eq(players.status, 'active'), eq(currentIdOf(p.from), p.into))),
);

/** A site can make any number of tokens for its guest, under any label. Approving it admits only the one it showed. */
const dropUnapproved = statement((p: Params<MergeRequest>) =>
  build
    .delete(sessions)
    .where(
      and(eq(sessions.playerId, mergeOf(p).from), isNotNull(p.site), ne(sessions.tokenHash, p.fromToken)),
    ),
);

/** The request's two tokens always stay. Then the caller's devices do, so that a guest's tokens cannot crowd them out. */
const trimSessions = statement((p: Params<MergeRequest>) => {
  const { from, into } = mergeOf(p);
  const { tokenHash, playerId, createdAt } = sessions;
  return deleteSessionsIn(sql`(
    select ${tokenHash} from ${sessions} where ${playerId} in (${from}, ${into})
    order by ${tokenHash} in (${p.fromToken}, ${p.intoToken}) desc, ${playerId} = ${p.into} desc, ${createdAt} desc
    limit -1 offset ${MAX_SESSIONS})`);
});

const moveSessions = statement((p: Params<MergeRequest>) => {
  const { from, into } = mergeOf(p);
  return build
    .update(sessions)
    .set({
      playerId: into,
      playOnly: true,
      madeBy: p.intoToken,
      site: sql`coalesce(${p.site}, ${sessions.site})`,
    })
    .where(eq(sessions.playerId, from));
});

const moveIdentity = mergeStatements(
  ({ from, into }) => build.update(merges).set({ playerId: into }).where(eq(merges.playerId, from)),
  ({ from, into }) =>
    build
      .update(players)
      .set({ createdAt: sql`min(${players.createdAt}, ${signedUpAt(from)})` })
      .where(eq(players.id, into)),
);

export const merging: Merging = {
  obstacles: [
    {
      when: (from, into) => sql`coalesce(${mergingInto(from)}, ${mergingInto(into)}) is not null`,
      reason: 'An earlier merge is still under way. It finishes by itself, so try again in an hour.',
    },
  ],
  begin: (merge) => [
    markMerged(merge),
    dropUnapproved(merge),
    trimSessions(merge),
    moveSessions(merge),
    ...moveIdentity(merge),
  ],
};
