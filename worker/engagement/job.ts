// Counts the days that have closed. Each step is one batch, and takes the next day of many editions.
import { sql } from 'drizzle-orm';
import { billingDayOf } from '../core/calendar.ts';
import { type Params, statement } from '../db/statement.ts';
import { MAIN } from '../editions/index.ts';
import { IS_ANY_MERGE_UNDER_WAY } from '../players/index.ts';
import { closingOf, puzzleFacts } from '../puzzles/index.ts';
import type { Services } from '../services.ts';
import { countDays } from './counting.ts';
import { nextToCountIn } from './progress.ts';
import { engagementDays } from './tables.ts';

/** Keeps a step short, since D1 runs one query at a time. */
const EDITIONS_IN_A_STEP = 60;
const QUERIES_FOR_A_STEP = 3;
/** Leaves most of the hour's queries to thinning. */
const STEPS_IN_A_RUN = 4;
/** A backlog is caught up until this many players have been counted in a UTC day, which spares D1's quota. */
const PLAYERS_A_DAY = 20_000;
/** Whatever their size, an edition gets this many days counted in a UTC day, so its backlog always shrinks. */
const ASSURED_DAYS = 3;

/** A player whose merge is under way would be counted as two, or not at all. So counting waits for it. */
const selectDue = statement((p: Params<{ now: number; billingDay: number }>) => {
  const countedToday = sql`${engagementDays} where counted_on = ${p.billingDay}`;
  return sql<{ edition: string; date: string }>`
    with recursive found (edition) as (
      select ${MAIN} union all
      select (select min(fact.edition) from ${puzzleFacts} fact where fact.edition > found.edition) from found
      where found.edition is not null),
    waiting as materialized (
      select edition, ${nextToCountIn(sql`found.edition`)} as date from found where edition is not null)
    select edition, date from waiting
    where case when ${closingOf(sql`waiting.edition`, sql`waiting.date`)} <= ${p.now} then
      (select count(*) from ${countedToday} and edition = waiting.edition) < ${ASSURED_DAYS}
        or (select sum(started) from ${countedToday}) < ${PLAYERS_A_DAY} end
      and not ${IS_ANY_MERGE_UNDER_WAY}
    order by date, edition limit ${EDITIONS_IN_A_STEP}`;
});

export async function countClosedDays({ db, runtime }: Services): Promise<void> {
  if (db.queriesLeft < 1 + QUERIES_FOR_A_STEP) return;
  const now = runtime.now();
  const billingDay = billingDayOf(now);
  let due = await db.all(selectDue({ now, billingDay }));
  for (
    let step = 0;
    step < STEPS_IN_A_RUN && due.length > 0 && db.queriesLeft >= QUERIES_FOR_A_STEP;
    step++
  ) {
    const days = JSON.stringify(due.map(({ edition, date }) => [edition, date]));
    [due] = await db.write(countDays({ days, billingDay }), [selectDue({ now, billingDay })]);
  }
}
