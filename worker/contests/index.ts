// Closing a contest freezes the list of its entrants. worker/draws holds the draw among them.
import { eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { build, type Params, statement } from '../db/statement.ts';
import type { Feature } from '../feature.ts';
import { contestFacts } from '../puzzles/index.ts';
import { playersIn, rankingIdSql } from '../rankings/index.ts';
import type { Services } from '../services.ts';
import { closedContests } from './tables.ts';

/** The list is one value in D1, which holds 2 MB. */
const MOST_ENTRANTS = 100_000;

function hasFrozenList(puzzleId: SQLWrapper): SQL {
  return sql`exists (select 1 from ${closedContests} closed where closed.puzzle_id = ${puzzleId})`;
}

/** Whether a puzzle is a contest that `closeContests` has not closed yet. */
export function isSealed(puzzleId: SQLWrapper): SQL {
  return sql`exists (
    select 1 from ${contestFacts} contest where contest.puzzle_id = ${puzzleId} and not ${hasFrozenList(puzzleId)})`;
}

/** It closes all that are due, so none is left from before the last one that it closed. */
const freezeEntrants = statement((p: Params<{ now: number }>) => {
  const ranked = playersIn(rankingIdSql(sql`due.puzzle_id`, 'moves', sql`''`), MOST_ENTRANTS);
  return sql`
    insert into ${closedContests} (puzzle_id, closes_at, entrants)
    select puzzle_id, closes_at, (select json_group_array(player_id order by player_id) from ${ranked})
    from ${contestFacts} due
    where closes_at between (select coalesce(max(closes_at), 0) from ${closedContests} where closes_at > 0) and ${p.now}
      and not ${hasFrozenList(sql`due.puzzle_id`)}`;
});

const selectEntrants = statement((p: Params<{ puzzle: string }>) =>
  build
    .select({ entrants: closedContests.entrants })
    .from(closedContests)
    .where(eq(closedContests.puzzleId, p.puzzle)),
);

/**
 * Call it before anything that takes a player out of a ranking or puts one back. A list is then the ranking
 * as it stood at the instant of closing, however much later it is frozen.
 */
export async function closeContests({ db, runtime }: Services): Promise<void> {
  await db.all(freezeEntrants({ now: runtime.now() }));
}

/** Undefined while the contest is open. */
export async function readEntrants({ db, runtime }: Services, puzzle: string): Promise<string[] | undefined> {
  const [[row]] = await db.write([freezeEntrants({ now: runtime.now() })], [selectEntrants({ puzzle })]);
  return row?.entrants;
}

/** The upkeep closes a contest that nobody has asked about, long before its ranking can be thinned. */
export const contestsFeature: Feature = { upkeep: closeContests };
