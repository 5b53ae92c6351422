import { eq, sql } from 'drizzle-orm';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { addDays, HOUR, today } from '../core/calendar.ts';
import type { Feature } from '../core/feature.ts';
import type { Services } from '../core/services.ts';
import { exported, instantOf } from '../db/export.ts';
import { puzzleId } from '../puzzles/index.ts';
import { adminRoutes } from './csv.ts';
import { periodsOf } from './ranking.ts';
import { routes } from './routes.ts';
import { entries } from './tables.ts';
import { clearEmptyCounts, removeEntries } from './writes.ts';

export { ALL_TIME, periodsOf, rankingId, rankingIdSql, TENTH } from './ranking.ts';
export { placeOf, type Standing, standingOfPlayer } from './reads.ts';
export { lowestTies, readHeads } from './summaries.ts';
export { putEntries, replaceEntries } from './writes.ts';
/** To read only: every write goes through `putEntries` or `replaceEntries`, which keep the counts in step. */
export { entries };

/** A count that fell to zero is harmless, but is read with its neighbours. Once a day is enough. */
async function clearYesterday(services: Services): Promise<void> {
  const { date, endsAt } = today(services);
  if (Math.floor((endsAt - services.runtime.now()) / HOUR) !== 20) return;
  const yesterday = addDays(date, -1);
  const periods = [
    ...DIFFICULTIES.map((level) => puzzleId(yesterday, level)),
    ...Object.values(periodsOf(yesterday)),
  ];
  await services.db.batch(periods.map((period) => clearEmptyCounts({ period })));
}

export const rankingsFeature: Feature = {
  routes,
  adminRoutes,
  playerData: {
    exports: {
      rankings: exported(entries, (player) => eq(entries.playerId, player), {
        ranking: sql`rtrim(${entries.ranking}, ':')`,
        result: sql`abs(${entries.key})`,
        since: instantOf(entries.since),
      }),
    },
    erase: (player) => removeEntries({ player }),
  },
  upkeep: clearYesterday,
};
