import { gte, inArray, lt, sql } from 'drizzle-orm';
import type { Usage } from '../../../shared/contract/admin.ts';
import { addDays } from '../../../shared/daily/dates.ts';
import { leagueSolves } from '../../leaderboard/leagues/tables.ts';
import { selectProgress } from '../../leaderboard/retention/job.ts';
import { retentionOf } from '../../leaderboard/retention/settings.ts';
import { scores, starts } from '../../leaderboard/scores/tables.ts';
import { billingDayOf, spanOf, zoneOf } from '../../platform/calendar.ts';
import { countIn, select } from '../../platform/db/sql.ts';
import { type Params, type Query, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { players } from '../../players/identity/tables.ts';
import { today } from '../../puzzles/daily/days.ts';
import { puzzleIdsOn } from '../../puzzles/daily/queries.ts';
import { estimate } from './estimate.ts';
import { forecast } from './forecast.ts';

/** Counted when asked, from the day's part of each index: running tallies would cost a write on every play. */
const countDay = statement((p: Params<{ date: string; from: number; until: number }>) => {
  const ofDay = puzzleIdsOn(p.date);
  const solves = sql<number>`count(distinct ${scores.puzzleId} || ${scores.playerId})`;
  return select(
    {
      newPlayers: countIn(players, gte(players.createdAt, p.from), lt(players.createdAt, p.until)),
      starts: countIn(starts, inArray(starts.puzzleId, ofDay)),
      solves,
      improvements: sql<number>`count(*) - ${solves}`,
      leagueSolves: countIn(leagueSolves, inArray(leagueSolves.puzzleId, ofDay)),
    },
    sql`from ${scores} where ${scores.puzzleId} in ${ofDay}`,
  );
});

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
