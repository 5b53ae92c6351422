// A contest's list of entrants: its ranking as it stood at the instant of closing.

import { eq, gt, isNotNull, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { existsIn, flag, insertSelect, parsed } from '../../platform/db/sql.ts';
import { build, NOW, type Params, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { IS_CONTEST } from '../../puzzles/daily/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { isSideOf, rankingIdSql } from '../rankings/ranking.ts';
import { entries } from '../rankings/tables.ts';
import { closedContests, ENTRANTS_IN_A_PART } from './tables.ts';

const contest = alias(puzzles, 'contest');

export function hasFrozenList(puzzleId: SQLWrapper): SQL {
  return existsIn(closedContests, eq(closedContests.puzzleId, puzzleId));
}

/** Whether a puzzle is a contest that has not closed, so that its moves are secret. */
export function isSealed(puzzleId: SQLWrapper): SQL {
  return existsIn(contest, eq(contest.id, puzzleId), isNotNull(contest.contest), gt(contest.closesAt, NOW));
}

/**
 * Stores the list of each contest that has closed. Every write that can change a closed ranking begins with this,
 * so the list is the same however late it is stored. Lists are stored in the order of closing, so every contest
 * before the newest stored one has its list too.
 */
export const freezeEntrants = statement(() => {
  const { closesAt } = closedContests;
  const newest = sql`(select coalesce(max(${closesAt}), 0) from ${closedContests} where ${closesAt} > 0)`;
  return insertSelect(
    closedContests,
    {
      puzzleId: sql`puzzle`,
      part: sql`part`,
      closesAt: sql`closesAt`,
      size: sql`count(player)`,
      entrants: sql`json_group_array(player order by player) filter (where player is not null)`,
    },
    sql`from (
        select ${puzzles.id} as puzzle, ${puzzles.closesAt} as closesAt, ${entries.playerId} as player,
          (row_number() over (partition by ${puzzles.id} order by ${entries.playerId}) - 1) / ${ENTRANTS_IN_A_PART} as part
        from ${puzzles} left join ${entries} on ${isSideOf(entries.ranking, rankingIdSql(puzzles.id, 'moves', sql`''`))}
        where ${IS_CONTEST} and ${puzzles.closesAt} between ${newest} and ${NOW} and not ${hasFrozenList(puzzles.id)})
      group by puzzle, part`,
  );
});

const selectParts = statement((p: Params<{ puzzle: string }>) =>
  build
    .select({ entrants: parsed<string[]>(closedContests.entrants) })
    .from(closedContests)
    .where(eq(closedContests.puzzleId, p.puzzle))
    .orderBy(closedContests.part),
);

const selectTotal = statement((p: Params<{ puzzle: string }>) =>
  build
    .select({
      total: sql<number>`total(${closedContests.size})`,
      lost: flag(sql`min(${closedContests.closesAt}) is 0`),
    })
    .from(closedContests)
    .where(eq(closedContests.puzzleId, p.puzzle)),
);

/** The id at a position of a closed contest's list, counted from 0. */
export function entrantAt(puzzleId: SQLWrapper, position: SQLWrapper): SQL {
  return sql`(
    select ${closedContests.entrants} ->> (${position} % ${ENTRANTS_IN_A_PART}) from ${closedContests}
    where ${closedContests.puzzleId} = ${puzzleId} and ${closedContests.part} = ${position} / ${ENTRANTS_IN_A_PART})`;
}

/** For each of these contests, whose closing times have passed. */
export async function countEntrants(
  { db }: Services,
  ids: string[],
): Promise<{ total: number; lost: boolean }[]> {
  const totals = await db.write(
    [freezeEntrants({})],
    ids.map((puzzle) => selectTotal({ puzzle })),
  );
  return totals.map(([row]) => row ?? { total: 0, lost: false });
}

/** For a contest whose closing time has passed. */
export async function readEntrants({ db }: Services, puzzle: string): Promise<string[]> {
  const [parts] = await db.write([freezeEntrants({})], [selectParts({ puzzle })]);
  return parts.flatMap(({ entrants }) => entrants);
}
