// The record of a merge, and the players' own part in it. A merge is under way while the merged player's row exists.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { DAY } from '../core/calendar.ts';
import { type Params, type Query, statement } from '../db/statement.ts';
import type { MergeIds, MergeRequest, Merging } from '../feature.ts';
import { isActive, signedUpAt } from './queries.ts';
import { MAX_SESSIONS, ownerOfToken } from './sessions.ts';
import { merges, players, sessions } from './tables.ts';

/** A step moves this many days of daily puzzles, newest first. */
const DAYS_IN_A_STEP = 180;
/** And this many rows of each table that does not go by puzzles. */
export const ROWS_IN_A_STEP = 1000;

/** A merge as its statements see it. Each is null unless the merge is under way, so that a late statement matches no row. */
export interface Merge {
  from: SQL<string>;
  into: SQL<string>;
  /** For `isPuzzleSince`: the step moves the play on those puzzles. */
  since: SQL<number>;
}

const UNDER_WAY = sql`${players} folded cross join ${merges} record
  on record.merged_id = folded.id where folded.status = 'merged'`;

export const IS_ANY_MERGE_UNDER_WAY: SQL = sql`exists (select 1 from ${UNDER_WAY})`;

function mergeOf(p: Params<MergeIds>): Merge {
  const field = <Type>(column: SQL): SQL<Type> =>
    sql`(select ${column} from ${UNDER_WAY} and folded.id = ${p.from} and record.player_id = ${p.into})`;
  return {
    from: field(sql`record.merged_id`),
    into: field(sql`record.player_id`),
    since: field(sql`record.since`),
  };
}

/** Makes the queries, for one batch, of a feature's `begin` or `step`. */
export function mergeStatements(...writes: ((merge: Merge) => SQL)[]): (ids: MergeIds) => Query[] {
  const statements = writes.map((write) => statement((p: Params<MergeIds>) => write(mergeOf(p))));
  return (ids) => statements.map((query) => query(ids));
}

/** The id that a player goes by now: their own, unless they were merged into another. */
export function currentIdOf(player: SQLWrapper): SQL {
  return sql`coalesce((select record.player_id from ${merges} record where record.merged_id = ${player}), ${player})`;
}

/** The id of the player who is being merged into this one, or null. */
function mergingInto(player: SQL): SQL {
  return sql`(select folded.id from ${UNDER_WAY} and record.player_id = ${player})`;
}

const MERGE_IDS = sql`record.merged_id as "from", record.player_id as "into"`;

export const selectMergeInto = statement(
  (p: Params<{ into: string }>) =>
    sql<MergeIds>`select ${MERGE_IDS} from ${UNDER_WAY} and record.player_id = ${p.into}`,
);

export const selectOldestMerge = statement(
  (_: Params<Record<never, never>>) =>
    sql<MergeIds>`select ${MERGE_IDS} from ${UNDER_WAY} order by record.merged_at limit 1`,
);

/** Records a merge if `when` holds, both players are in good standing, and both tokens still have full powers. */
export function recordMerge(p: Params<MergeRequest & { now: number }>, when: SQL): SQL {
  return sql`
    insert into ${merges} (merged_id, player_id, merged_at, since)
    select ${p.from}, ${p.into}, ${p.now}, max(${signedUpAt(p.from)}, ${p.now} - ${DAYS_IN_A_STEP * DAY})
    where ${ownerOfToken(p.fromToken)} = ${p.from} and ${ownerOfToken(p.intoToken)} = ${p.into}
      and ${isActive(p.from)} and ${isActive(p.into)} and ${when}
    on conflict do nothing`;
}

/** Ends a merge if `when` holds. */
export function endMerge({ from }: Merge, when: SQL): SQL {
  return sql`delete from ${players} where id = ${from} and ${when}`;
}

/** Sets the days of the next step. It gives a row if the merge is still under way. */
export const advanceMerge = statement(
  (p: Params<MergeIds>) => sql`
    update ${merges} set since = since - ${DAYS_IN_A_STEP * DAY} where merged_id = ${mergeOf(p).from} returning since`,
);

/** When a player is deleted, so is what has not yet been merged into them. */
export const abandonMerge = statement(
  (p: Params<{ id: string }>) =>
    sql`update ${players} set status = 'deleted' where id = ${mergingInto(p.id)}`,
);

export const deleteMerges = statement(
  (p: Params<{ id: string }>) => sql`delete from ${merges} where player_id = ${p.id}`,
);

const markMerged = statement(
  (p: Params<MergeIds>) => sql`
    update ${players} set status = 'merged', name = 'Merged player', name_key = '', recovery_hash = null
    where id = ${p.from} and status = 'active' and ${currentIdOf(p.from)} = ${p.into}`,
);

/** A site can make any number of tokens for its guest, under any label. Approving it admits only the one it showed. */
const dropUnapproved = statement(
  (p: Params<MergeRequest>) => sql`
    delete from ${sessions} where player_id = ${mergeOf(p).from} and ${p.site} is not null and hash <> ${p.fromToken}`,
);

/** The request's two tokens always stay. Then the caller's devices do, so that a guest's tokens cannot crowd them out. */
const trimSessions = statement((p: Params<MergeRequest>) => {
  const { from, into } = mergeOf(p);
  return sql`
    delete from ${sessions} where hash in (
      select hash from ${sessions} where player_id in (${from}, ${into})
      order by hash in (${p.fromToken}, ${p.intoToken}) desc, player_id = ${p.into} desc, created_at desc
      limit -1 offset ${MAX_SESSIONS})`;
});

const moveSessions = statement((p: Params<MergeRequest>) => {
  const { from, into } = mergeOf(p);
  return sql`
    update ${sessions} set player_id = ${into}, play_only = 1, made_by = ${p.intoToken}, site = coalesce(${p.site}, site)
    where player_id = ${from}`;
});

const moveIdentity = mergeStatements(
  ({ from, into }) => sql`update ${merges} set player_id = ${into} where player_id = ${from}`,
  // A player's starts and league solves are looked for from their sign-up on, so the earlier one counts.
  ({ from, into }) =>
    sql`update ${players} set created_at = min(created_at, ${signedUpAt(from)}) where id = ${into}`,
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
