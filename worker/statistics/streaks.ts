import { DAY } from '../core/calendar.ts';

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
