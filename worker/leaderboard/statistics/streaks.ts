// A day counts for the streak if it has a ranked solve or an unranked finish. A day that had no puzzle is passed over.

import type { SQLWrapper } from 'drizzle-orm';
import { and, eq, isNotNull, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { alias } from 'drizzle-orm/sqlite-core';
import type { SolvedDay } from '../../../shared/contract/statistics.ts';
import { booleanOf } from '../../platform/db/export.ts';
import { bare, commas, parsed, select, valueIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import type { InEdition } from '../../players/admission/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { hasFinish } from '../finishes/queries.ts';
import { hasResult } from '../scores/results.ts';
import { isRecordOf } from '../scores/stored.ts';
import { firstDays } from '../scores/tables.ts';

type Today = { player: string; edition: string; today: string };

const WEEK_DAYS = 7;
const earlier = alias(puzzles, 'earlier');

/**
 * Runs of dates with no missed puzzle between them. `before` gives the date of the last puzzle before each of them, and
 * before today. Today's puzzle may yet be solved, so a run up to the one before is still current.
 */
export function streaksOf(
  dates: string[],
  today: string,
  before: Record<string, string | null>,
): { currentStreak: number; longestStreak: number } {
  let [run, longestStreak, last] = [0, 0, ''];
  for (const date of dates.toSorted()) {
    run = before[date] === last ? run + 1 : 1;
    longestStreak = Math.max(longestStreak, run);
    last = date;
  }
  return { currentStreak: last === today || last === before[today] ? run : 0, longestStreak };
}

/** The date of an edition's last puzzle before `day`, or null. */
export function puzzleDateBefore(edition: SQL, day: SQL): SQL {
  return sql`(select max(${earlier.date}) from ${puzzles} ${earlier} where ${earlier.edition} = ${edition} and ${earlier.date} < ${day})`;
}

function puzzlesOn(p: Params<InEdition>, day: SQL): SQL {
  return sql`select ${puzzles.id} from ${puzzles} where ${puzzles.edition} = ${p.edition} and ${puzzles.date} = ${day}`;
}

function countsOn(p: Params<InEdition>, day: SQL): SQL {
  return sql`(${hasResult(p.player, puzzlesOn(p, day))} or ${hasFinish(p.player, puzzlesOn(p, day))})`;
}

/**
 * Selects the first `day` and the number of `days` of the streak that reaches `last`, or the puzzle before it.
 * It walks back a day at a time, and leaps over the stretch that is remembered.
 */
function streakUpTo(p: Params<InEdition>, last: SQL): SQL {
  const before = puzzleDateBefore(p.edition, sql`day`);
  const known = (column: SQLiteColumn): SQL => valueIn(column, isRecordOf(p.player, p.edition));
  const isKnown = sql`${before} = ${known(firstDays.streakThrough)}`;
  return sql`
    with recursive run (day, days) as (
      select date(${last}, '+1 day'), 0 union all
      select iif(${isKnown}, ${known(firstDays.streakFrom)}, ${before}),
        days + case when ${isKnown} then ${known(firstDays.streakDays)} when ${before} = ${last} then ${countsOn(p, last)} else 1 end
      from run where ${isKnown} or ${before} = ${last} or ${countsOn(p, before)})
    select min(day) as day, max(days) as days from run`;
}

/** `currentStreak` alone. */
export const selectCurrentStreak = statement((p: Params<Today>) =>
  select({ days: sql<number>`days` }, sql`from (${streakUpTo(p, p.today)})`),
);

/** The streak that ended the day before yesterday. It gives no row if yesterday counts. */
export const selectBrokenStreak = statement((p: Params<Today>) => {
  const yesterday = sql`date(${p.today}, '-1 day')`;
  return select(
    { days: sql<number>`(select days from (${streakUpTo(p, yesterday)}))` },
    sql`where not ${countsOn(p, yesterday)}`,
  );
});

/** Follows a solve or a finish. Once a week it remembers the streak, so that reading it never walks further than that. */
export const rememberStreak = statement((p: Params<InEdition & { date: string }>) => {
  const weekAgo = sql`date(${p.date}, ${`-${WEEK_DAYS - 1} days`})`;
  const isDue = sql`coalesce(${firstDays.streakThrough}, '') < ${weekAgo} and ${countsOn(p, weekAgo)} and ${countsOn(p, p.date)}`;
  const columns = commas([firstDays.streakFrom, firstDays.streakThrough, firstDays.streakDays].map(bare));
  return sql`
    update ${firstDays} set (${columns}) = (select day, ${p.date}, days from (${streakUpTo(p, p.date)}))
    where ${isRecordOf(p.player, p.edition)} and ${isDue}`;
});

/** For whatever may take a day out of a player's streak. */
export function forgetStreaks(player: SQL): SQLWrapper {
  return build
    .update(firstDays)
    .set({ streakFrom: null, streakThrough: null, streakDays: null })
    .where(and(eq(firstDays.playerId, player), isNotNull(firstDays.streakThrough)));
}

/** Those of the last seven days that count, oldest first. */
export const selectWeek = statement((p: Params<Today>) => {
  const isRanked = booleanOf(hasResult(p.player, puzzlesOn(p, sql`day`)));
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
