import { type SQL, sql } from 'drizzle-orm';
import { DAY } from '../core/calendar.ts';
import { type Params, statement } from '../db/statement.ts';
import { puzzleIdsOn } from '../puzzles/index.ts';
import { hasResult } from '../scores/index.ts';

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

/** `currentStreak` alone. It walks back from today, so it reads the streak and not the whole history. */
export const selectCurrentStreak = statement((p: Params<{ player: string; today: string }>) => {
  const solvedOn = (day: SQL): SQL =>
    sql`exists (select 1 from ${puzzleIdsOn(day)} puzzle where ${hasResult(p.player, sql`puzzle.id`)})`;
  return sql<{ days: number }>`
    with recursive run (day) as (
      select ${p.today} union all
      select date(day, '-1 day') from run where ${solvedOn(sql`date(day, '-1 day')`)})
    select count(*) - 1 + ${solvedOn(p.today)} as days from run`;
});
