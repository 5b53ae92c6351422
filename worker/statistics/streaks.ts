// A day counts for the streak if it has a ranked solve or an unranked finish.
import { type SQL, sql } from 'drizzle-orm';
import type { SolvedDay } from '../../shared/contract/statistics.ts';
import { DAY } from '../core/calendar.ts';
import { type Params, statement } from '../db/statement.ts';
import { hasFinish } from '../finishes/index.ts';
import { puzzleIdsIn } from '../puzzles/index.ts';
import { hasResult } from '../scores/index.ts';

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
  return sql`exists (select 1 from ${puzzleIdsIn(p.edition, day)} puzzle where ${has(p.player, sql`puzzle.id`)})`;
}

function countsOn(p: Params<Today>, day: SQL): SQL {
  return sql`(${hasOn(hasResult, p, day)} or ${hasOn(hasFinish, p, day)})`;
}

/** `currentStreak` alone. It walks back from today, so it reads the streak and not the whole history. */
export const selectCurrentStreak = statement(
  (p: Params<Today>) => sql<{ days: number }>`
    with recursive run (day) as (
      select ${p.today} union all
      select date(day, '-1 day') from run where ${countsOn(p, sql`date(day, '-1 day')`)})
    select count(*) - 1 + ${countsOn(p, p.today)} as days from run`,
);

/** `days` is a JSON array of `SolvedDay`: those of the last seven that count, oldest first. */
export const selectWeek = statement(
  (p: Params<Today>) => sql<{ days: string }>`
    with recursive week (day) as (
      select date(${p.today}, ${`-${WEEK_DAYS - 1} days`}) union all
      select date(day, '+1 day') from week where day < ${p.today})
    select json_group_array(json_object(
      'date', day, 'ranked', json(iif(${hasOn(hasResult, p, sql`day`)}, 'true', 'false')))) as days
    from week where ${countsOn(p, sql`day`)}`,
);

/** The days that count, oldest first, from the dates of a player's ranked solves and of their finishes. */
export function solvedDays(ranked: string[], finished: string[]): SolvedDay[] {
  const isRanked = new Set(ranked);
  return [...new Set([...ranked, ...finished])].sort().map((date) => ({ date, ranked: isRanked.has(date) }));
}
