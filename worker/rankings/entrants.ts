// A contest's list of entrants: its ranking as it stood at the instant of closing. worker/draws holds the draw among them.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { NOW, type Params, statement } from '../db/statement.ts';
import { contestFacts } from '../puzzles/index.ts';
import type { Services } from '../services.ts';
import { rankingIdSql } from './ranking.ts';
import { closedContests, ENTRANTS_IN_A_PART, entries } from './tables.ts';

export function hasFrozenList(puzzleId: SQLWrapper): SQL {
  return sql`exists (select 1 from ${closedContests} closed where closed.puzzle_id = ${puzzleId})`;
}

/** Whether a puzzle is a contest that has not closed, so that its moves are secret. */
export function isSealed(puzzleId: SQLWrapper): SQL {
  return sql`exists (
    select 1 from ${contestFacts} contest where contest.puzzle_id = ${puzzleId} and contest.closes_at > ${NOW})`;
}

/**
 * Stores the list of each contest that has closed. Every write that can change a closed ranking begins with this,
 * so the list is the same however late it is stored. Lists are stored in the order of closing, so every contest
 * before the newest stored one has its list too.
 */
export const freezeEntrants = statement(
  () => sql`
    insert into ${closedContests} (puzzle_id, part, closes_at, size, entrants)
    select puzzle_id, part, closes_at, count(player_id),
      json_group_array(player_id order by player_id) filter (where player_id is not null)
    from (
      select due.puzzle_id, closes_at, player_id,
        (row_number() over (partition by due.puzzle_id order by player_id) - 1) / ${ENTRANTS_IN_A_PART} as part
      from ${contestFacts} due
      left join ${entries} on ranking = ${rankingIdSql(sql`due.puzzle_id`, 'moves', sql`''`)}
      where closes_at between (select coalesce(max(closes_at), 0) from ${closedContests} where closes_at > 0) and ${NOW}
        and not ${hasFrozenList(sql`due.puzzle_id`)})
    group by puzzle_id, part`,
);

const selectParts = statement(
  (p: Params<{ puzzle: string }>) =>
    sql<{
      entrants: string;
    }>`select entrants from ${closedContests} where puzzle_id = ${p.puzzle} order by part`,
);

const selectTotal = statement(
  (p: Params<{ puzzle: string }>) =>
    sql<{
      total: number;
    }>`select coalesce(sum(size), 0) as total from ${closedContests} where puzzle_id = ${p.puzzle}`,
);

/** The id at a position of a closed contest's list, counted from 0. */
export function entrantAt(puzzleId: SQLWrapper, position: SQLWrapper): SQL {
  return sql`(
    select entrants ->> (${position} % ${ENTRANTS_IN_A_PART}) from ${closedContests}
    where puzzle_id = ${puzzleId} and part = ${position} / ${ENTRANTS_IN_A_PART})`;
}

/** For a contest whose closing time has passed. */
export async function countEntrants({ db }: Services, puzzle: string): Promise<number> {
  const [[row]] = await db.write([freezeEntrants({})], [selectTotal({ puzzle })]);
  return row?.total ?? 0;
}

/** For a contest whose closing time has passed. */
export async function readEntrants({ db }: Services, puzzle: string): Promise<string[]> {
  const [parts] = await db.write([freezeEntrants({})], [selectParts({ puzzle })]);
  return parts.flatMap(({ entrants }): string[] => JSON.parse(entrants));
}
