// Thins the oldest day that is due, a step at a time. Each step is one batch, so it can stop after any.
import { and, eq, gt, gte, sql } from 'drizzle-orm';
import { addDays } from '../../../shared/daily/dates.ts';
import { billingDayOf, DAY, HOUR } from '../../platform/calendar.ts';
import { excluded, existsIn, flag, select, valueIn } from '../../platform/db/sql.ts';
import type { None, Query } from '../../platform/db/statement.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { today } from '../../puzzles/daily/days.ts';
import { everyPuzzleBetween, FIRST_DATE } from '../../puzzles/daily/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { editions } from '../../puzzles/editions/tables.ts';
import { periodIn, SPANS } from '../rankings/definitions.ts';
import { areRankingsThinned, thinRankings } from '../rankings/thinning.ts';
import { areScoresThinned, thinScores } from '../scores/thinning.ts';
import { retentionOf } from './settings.ts';
import { thinning } from './tables.ts';

/** A step writes at most this many rows for each unit of its `limit`: 6 in the rankings and 4 in the scores. */
const ROWS_FOR_A_UNIT = 10;
/** And at most this many for each period: its marker, and a puzzle's number. One more saves the progress. */
const ROWS_FOR_A_PERIOD = 3;
/** A date has ended in every time zone this long after it began in UTC, so no edition can still open it. */
const OVER_EVERYWHERE = 36 * HOUR;
/** Keeps a step short, since D1 runs one query at a time. */
const MAX_LIMIT = 5000;
const QUERIES_FOR_A_STEP = 4;
const STEPS_IN_A_RUN = 4;

const IS_THE_ROW = eq(thinning.id, 1);

export const selectProgress = statement((p: Params<{ billingDay: number }>) =>
  select({
    /** Null while there is no puzzle at all. */
    nextDate: sql<string | null>`coalesce(${valueIn(thinning.nextDate, IS_THE_ROW)}, ${FIRST_DATE})`,
    written: sql<number>`coalesce(${valueIn(thinning.written, IS_THE_ROW, eq(thinning.billingDay, p.billingDay))}, 0)`,
    hasBegun: flag(existsIn(thinning, IS_THE_ROW, gt(thinning.nextDate, FIRST_DATE))),
  }),
);

/** Moves on to the next date if nothing is left of this one. */
const saveProgress = statement(
  (p: Params<{ date: string; periods: string; written: number; billingDay: number }>) => {
    const { written, billingDay } = p;
    const nextDate = sql`iif(${areRankingsThinned(p.periods)} and ${areScoresThinned(p.date)}, date(${p.date}, '+1 day'), ${p.date})`;
    return build
      .insert(thinning)
      .values({ id: 1, nextDate, written, billingDay })
      .onConflictDoUpdate({
        target: thinning.id,
        set: {
          nextDate: sql`max(${thinning.nextDate}, ${excluded(thinning.nextDate)})`,
          written,
          billingDay,
        },
      });
  },
);

/** The editions that have had a puzzle. */
const editionsWithPuzzles = statement((_: Params<None>) =>
  build
    .select({ edition: editions.id })
    .from(editions)
    .where(and(gte(editions.id, MAIN), existsIn(puzzles, eq(puzzles.edition, editions.id)))),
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

export async function thinOldDays(
  services: Services,
  selectMayThin: (day: { date: string }) => Query,
): Promise<void> {
  const { db, env } = services;
  const { keepDays, writesADay } = retentionOf(env);
  if (keepDays === undefined) return;
  const now = Date.parse((await today(services)).date);
  const billingDay = billingDayOf(services.runtime.now());
  let progress = await db.first(selectProgress({ billingDay }));
  for (
    let step = 0;
    step < STEPS_IN_A_RUN && progress?.nextDate && db.queriesLeft >= QUERIES_FOR_A_STEP;
    step++
  ) {
    const date = progress.nextDate;
    const due = now - Date.parse(date) > keepDays * DAY && (await periodsEndingOn(services, date));
    if (!due || !(await db.first(selectMayThin({ date })))) return;
    const allowance = writesADay - progress.written - ROWS_FOR_A_PERIOD * due.length - 1;
    const limit = Math.min(Math.floor(allowance / ROWS_FOR_A_UNIT), MAX_LIMIT);
    if (limit < 1) return;
    const periods = JSON.stringify(due);
    const before = db.rowsWritten;
    await db.batch([
      ...thinRankings({ periods, limit, now: services.runtime.now() }),
      ...thinScores({ date, limit }),
    ]);
    // One more, for the row that is about to be saved.
    const written = progress.written + db.rowsWritten - before + 1;
    [[progress]] = await db.write(
      [saveProgress({ date, periods, written, billingDay })],
      [selectProgress({ billingDay })],
    );
  }
}
