// Thins the oldest day that is due, a step at a time. Each step is one batch, so it can stop after any.
import { sql } from 'drizzle-orm';
import { addDays, billingDayOf, DAY, HOUR } from '../core/calendar.ts';
import { type Params, statement } from '../db/statement.ts';
import { isCounted } from '../engagement/index.ts';
import { editionsWithPuzzles, everyPuzzleBetween, FIRST_DATE, today } from '../puzzles/index.ts';
import { areRankingsThinned, periodIn, SPANS, thinRankings } from '../rankings/index.ts';
import { areScoresThinned, thinScores } from '../scores/index.ts';
import type { Services } from '../services.ts';
import { retentionOf } from './settings.ts';
import { thinning } from './tables.ts';

/** A step writes at most this many rows for each unit of its `limit`: 6 in the rankings and 4 in the scores. */
const ROWS_FOR_A_UNIT = 10;
/** And at most this many for each period: its marker, and a puzzle's number. One more saves the progress. */
const ROWS_FOR_A_PERIOD = 3;
/** A date has ended in every time zone this long after it began in UTC, so no edition can still draw it. */
const OVER_EVERYWHERE = 36 * HOUR;
/** Keeps a step short, since D1 runs one query at a time. */
const LARGEST_LIMIT = 5000;
const QUERIES_FOR_A_STEP = 11;

interface Progress {
  /** Null while there is no puzzle at all. */
  nextDate: string | null;
  written: number;
  /** Whether that date's engagement has been worked out, which needs its starts and scores. */
  isCounted: number;
  hasBegun?: number;
}

export const selectProgress = statement(
  (p: Params<{ billingDay: number }>) => sql<Progress>`
    select nextDate, ${isCounted(sql`nextDate`)} as isCounted,
      coalesce((select written from ${thinning} where id = 1 and billing_day = ${p.billingDay}), 0) as written,
      exists (select 1 from ${thinning} where id = 1 and next_date > ${FIRST_DATE}) as hasBegun
    from (select coalesce((select next_date from ${thinning} where id = 1), ${FIRST_DATE}) as nextDate)`,
);

/** Moves on to the next date if nothing is left of this one. */
const saveProgress = statement(
  (p: Params<{ date: string; periods: string; written: number; billingDay: number }>) => sql<Progress>`
    insert into ${thinning} (id, next_date, written, billing_day)
    values (1, iif(${areRankingsThinned(p.periods)} and ${areScoresThinned(p.date)}, date(${p.date}, '+1 day'), ${p.date}),
      ${p.written}, ${p.billingDay})
    on conflict do update set
      next_date = max(next_date, excluded.next_date), written = excluded.written, billing_day = excluded.billing_day
    returning next_date as nextDate, written, ${isCounted(sql`next_date`)} as isCounted`,
);

/** A date's puzzles, and the week and the month if they end with it, in all editions. Undefined while any is open. */
async function periodsEndingOn({ db, runtime }: Services, date: string): Promise<string[] | undefined> {
  const now = runtime.now();
  const [puzzles, editions] = await db.batch([
    everyPuzzleBetween({ from: date, to: date }),
    editionsWithPuzzles({}),
  ]);
  if (now < Date.parse(date) + OVER_EVERYWHERE || puzzles.some(({ closesAt }) => now < closesAt))
    return undefined;
  const ending = Object.values(SPANS).filter((span) => span.ofDate(date) !== span.ofDate(addDays(date, 1)));
  const spans = editions.flatMap(({ edition }) => ending.map((span) => periodIn(edition, span.ofDate(date))));
  return [...puzzles.map(({ id }) => id), ...spans];
}

export async function thinOldDays(services: Services): Promise<void> {
  const { db, env } = services;
  const { keepDays, writesADay } = retentionOf(env);
  if (keepDays === undefined || db.queriesLeft < 2 + QUERIES_FOR_A_STEP) return;
  const now = Date.parse((await today(services)).date);
  const billingDay = billingDayOf(services.runtime.now());
  let progress = await db.first(selectProgress({ billingDay }));
  while (progress?.nextDate && progress.isCounted && db.queriesLeft >= QUERIES_FOR_A_STEP) {
    const date = progress.nextDate;
    const due = now - Date.parse(date) > keepDays * DAY && (await periodsEndingOn(services, date));
    if (!due) return;
    const allowance = writesADay - progress.written - ROWS_FOR_A_PERIOD * due.length - 1;
    const limit = Math.min(Math.floor(allowance / ROWS_FOR_A_UNIT), LARGEST_LIMIT);
    if (limit < 1) return;
    const periods = JSON.stringify(due);
    const before = db.rowsWritten;
    await db.batch([
      ...thinRankings({ periods, limit, now: services.runtime.now() }),
      ...thinScores({ date, limit }),
    ]);
    // One more, for the row that is about to be saved.
    const written = progress.written + db.rowsWritten - before + 1;
    progress = await db.first(saveProgress({ date, periods, written, billingDay }));
  }
}
