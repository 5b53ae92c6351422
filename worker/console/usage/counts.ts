import { gte, lt, sql } from 'drizzle-orm';
import type { Usage } from '../../../shared/contract/admin.ts';
import { addDays } from '../../../shared/daily/dates.ts';
import { leagueSolves } from '../../leaderboard/leagues/tables.ts';
import { PACKED_UNTIL } from '../../leaderboard/retention/progress.ts';
import { retentionOf } from '../../leaderboard/retention/settings.ts';
import { storedPlays, storedScores } from '../../leaderboard/scores/stored.ts';
import { iso, spanOf, zoneOf } from '../../platform/calendar.ts';
import { countIn, select } from '../../platform/db/sql.ts';
import type { None } from '../../platform/db/statement.ts';
import { type Params, type Query, statement } from '../../platform/db/statement.ts';
import { callWithRetry } from '../../platform/objects.ts';
import type { Services } from '../../platform/services.ts';
import { upkeepOf } from '../../platform/services.ts';
import { players } from '../../players/identity/tables.ts';
import { today } from '../../puzzles/daily/days.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { estimate } from './estimate.ts';
import { forecast } from './forecast.ts';

/** Counted when asked, from the day's part of each index: running tallies would cost a write on every play. */
const countDay = statement((p: Params<{ date: string; from: number; until: number }>) => {
  const ofDay = { puzzles: sql`select ${puzzles.id} from ${puzzles} where ${puzzles.date} = ${p.date}` };
  const solves = sql<number>`count(distinct puzzle || player)`;
  return select(
    {
      newPlayers: countIn(players, gte(players.createdAt, p.from), lt(players.createdAt, p.until)),
      starts: sql<number>`(select count(startedAt) from ${storedPlays(ofDay)})`,
      solves,
      improvements: sql<number>`count(*) - ${solves}`,
      leagueSolves: countIn(leagueSolves, sql`${leagueSolves.puzzleId} in (${ofDay.puzzles})`),
    },
    sql`from ${storedScores(ofDay)}`,
  );
});

const selectOldestWhole = statement((_: Params<None>) =>
  select(
    { date: sql<string | null>`min(${puzzles.date})` },
    sql`from ${puzzles} where ${puzzles.date} >= ${PACKED_UNTIL}`,
  ),
);

export async function readUsage(services: Services, asked: string | undefined): Promise<Usage> {
  const { db, env, runtime } = services;
  const now = (await today(services)).date;
  const date = asked ?? now;
  const countOn = (day: string): Query<Usage['counts']> =>
    countDay({ date: day, ...spanOf(day, zoneOf(env)) });
  const [[[counts], [oldest], ...recent], upkeepAt] = await Promise.all([
    db.batch([countOn(date), selectOldestWhole({}), countOn(addDays(now, -1)), countOn(now)]),
    callWithRetry(runtime, () => upkeepOf(env).finishedAt()),
  ]);
  if (!counts) throw new Error('A count gave no row.');
  return {
    date,
    counts,
    freePlan: estimate(counts, db.bytes),
    storage: forecast({
      today: now,
      oldestWholeDate: oldest?.date ?? now,
      recent: recent.flat(),
      bytes: db.bytes,
      ...retentionOf(env),
    }),
    upkeepFinishedAt: upkeepAt === null ? null : iso(upkeepAt),
  };
}
