// Closing a contest freezes the list of its entrants. worker/draws holds the draw among them.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { type Params, statement } from '../db/statement.ts';
import type { Feature } from '../feature.ts';
import { contestFacts } from '../puzzles/index.ts';
import { rankedPlayers, rankingIdSql } from '../rankings/index.ts';
import type { Services } from '../services.ts';
import { closedContests, ENTRANTS_IN_A_PART } from './tables.ts';

function hasFrozenList(puzzleId: SQLWrapper): SQL {
  return sql`exists (select 1 from ${closedContests} closed where closed.puzzle_id = ${puzzleId})`;
}

/** Whether a puzzle is a contest that `closeContests` has not closed yet. */
export function isSealed(puzzleId: SQLWrapper): SQL {
  return sql`exists (
    select 1 from ${contestFacts} contest where contest.puzzle_id = ${puzzleId} and not ${hasFrozenList(puzzleId)})`;
}

/** It closes all that are due, so none is left from before the last one that it closed. */
const freezeEntrants = statement(
  (p: Params<{ now: number }>) => sql`
    insert into ${closedContests} (puzzle_id, part, closes_at, size, entrants)
    select puzzle_id, part, closes_at, count(player_id),
      json_group_array(player_id order by player_id) filter (where player_id is not null)
    from (
      select due.puzzle_id, closes_at, player_id,
        (row_number() over (partition by due.puzzle_id order by player_id) - 1) / ${ENTRANTS_IN_A_PART} as part
      from ${contestFacts} due
      left join ${rankedPlayers} on ranking = ${rankingIdSql(sql`due.puzzle_id`, 'moves', sql`''`)}
      where closes_at between (select coalesce(max(closes_at), 0) from ${closedContests} where closes_at > 0) and ${p.now}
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

/**
 * Call it before anything that takes a player out of a ranking or puts one back. A list is then the ranking
 * as it stood at the instant of closing, however much later it is frozen.
 */
export async function closeContests({ db, runtime }: Services): Promise<void> {
  await db.all(freezeEntrants({ now: runtime.now() }));
}

/** For a contest whose closing time has passed. */
export async function countEntrants({ db, runtime }: Services, puzzle: string): Promise<number> {
  const [[row]] = await db.write([freezeEntrants({ now: runtime.now() })], [selectTotal({ puzzle })]);
  return row?.total ?? 0;
}

/** For a contest whose closing time has passed. */
export async function readEntrants({ db, runtime }: Services, puzzle: string): Promise<string[]> {
  const [parts] = await db.write([freezeEntrants({ now: runtime.now() })], [selectParts({ puzzle })]);
  return parts.flatMap(({ entrants }): string[] => JSON.parse(entrants));
}

/** The upkeep closes a contest that nobody has asked about, long before its ranking can be thinned. */
export const contestsFeature: Feature = { upkeep: closeContests };
