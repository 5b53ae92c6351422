import { sql } from 'drizzle-orm';
import type { Usage } from '../../shared/contract/admin.ts';
import { addDays, billingDayOf, spanOf, zoneOf } from '../core/calendar.ts';
import { type Params, type Query, statement } from '../db/statement.ts';
import { countLeagueSolves } from '../leagues/index.ts';
import { countSignUps } from '../players/index.ts';
import { today } from '../puzzles/index.ts';
import { retentionOf, selectProgress } from '../retention/index.ts';
import { countPlays } from '../scores/index.ts';
import type { Services } from '../services.ts';
import { estimate } from './estimate.ts';
import { forecast } from './forecast.ts';

/** Counted when asked, from the day's part of each index: running tallies would cost a write on every play. */
const countDay = statement(
  (p: Params<{ date: string; from: number; until: number }>) => sql<Usage['counts']>`
    select ${countSignUps(p.from, p.until)} as newPlayers, starts, solves, improvements,
      ${countLeagueSolves(p.date)} as leagueSolves
    from ${countPlays(p.date)}`,
);

export async function readUsage(services: Services, asked: string | undefined): Promise<Usage> {
  const { db, env } = services;
  const now = (await today(services)).date;
  const date = asked ?? now;
  const countOn = (day: string): Query<Usage['counts']> =>
    countDay({ date: day, ...spanOf(day, zoneOf(env)) });
  const [[counts], recent, [progress]] = await Promise.all([
    db.all(countOn(date)),
    db.batch([countOn(addDays(now, -1)), countOn(now)]),
    db.all(selectProgress({ billingDay: billingDayOf(services.runtime.now()) })),
  ]);
  if (!counts) throw new Error('A count gave no row.');
  const oldestWholeDate = progress?.nextDate ?? now;
  return {
    date,
    counts,
    ...(date < oldestWholeDate && progress?.hasBegun && { thinned: true }),
    freePlan: estimate(counts, db.bytes),
    storage: forecast({
      today: now,
      oldestWholeDate,
      recent: recent.flat(),
      bytes: db.bytes,
      ...retentionOf(env),
    }),
  };
}
