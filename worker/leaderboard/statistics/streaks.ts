// A day counts for the streak if it has a ranked solve or an unranked finish.

import { eq, type SQL, sql } from 'drizzle-orm';
import type { SolvedDay } from '../../../shared/contract/statistics.ts';
import { DAY } from '../../platform/calendar.ts';
import { booleanOf } from '../../platform/db/export.ts';
import { existsIn, parsed, select } from '../../platform/db/sql.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { hasFinish } from '../finishes/queries.ts';
import { hasResult } from '../scores/results.ts';

type Today = { player: string; edition: string; today: string };

const WEEK_DAYS = 7;

/** Runs of consecutive dates. Today's puzzle may yet be solved, so a run up to yesterday is still current. */
export function streaksOf(dates: string[], today: string): { currentStreak: number; longestStreak: number } {
  let [run, longestStreak, last] = [0, 0, -Infinity];
  for (const day of dates.toSorted().map(Date.parse)) {
    run = day - last === DAY ? run + 1 : 1;
    longestStreak = Math.max(longestStreak, run);
    last = day;
  }
  return { currentStreak: Date.parse(today) - last <= DAY ? run : 0, longestStreak };
}

function hasOn(has: typeof hasResult, p: Params<Today>, day: SQL): SQL {
  return existsIn(puzzles, eq(puzzles.edition, p.edition), eq(puzzles.date, day), has(p.player, puzzles.id));
}

function countsOn(p: Params<Today>, day: SQL): SQL {
  return sql`(${hasOn(hasResult, p, day)} or ${hasOn(hasFinish, p, day)})`;
}

/** `currentStreak` alone. It walks back from today, so it reads the streak and not the whole history. */
export const selectCurrentStreak = statement((p: Params<Today>) =>
  select(
    { days: sql<number>`count(*) - 1 + ${countsOn(p, p.today)}` },
    sql`from run`,
    sql`with recursive run (day) as (
      select ${p.today} union all
      select date(day, '-1 day') from run where ${countsOn(p, sql`date(day, '-1 day')`)})`,
  ),
);

/** Those of the last seven days that count, oldest first. */
export const selectWeek = statement((p: Params<Today>) => {
  const isRanked = booleanOf(hasOn(hasResult, p, sql`day`));
  return select(
    { days: parsed<SolvedDay[]>(sql`json_group_array(json_object('date', day, 'ranked', ${isRanked}))`) },
    sql`from recent where ${countsOn(p, sql`day`)}`,
    sql`with recursive recent (day) as (
      select date(${p.today}, ${`-${WEEK_DAYS - 1} days`}) union all
      select date(day, '+1 day') from recent where day < ${p.today})`,
  );
});

/** The days that count, oldest first, from the dates of a player's ranked solves and of their finishes. */
export function solvedDays(ranked: string[], finished: string[]): SolvedDay[] {
  const isRanked = new Set(ranked);
  return [...new Set([...ranked, ...finished])].sort().map((date) => ({ date, ranked: isRanked.has(date) }));
}
