import { eq, sql } from 'drizzle-orm';
import { addDays } from '../../../shared/daily/dates.ts';
import { HOUR } from '../../platform/calendar.ts';
import { exported, instantOf } from '../../platform/db/export.ts';
import type { Feature } from '../../platform/feature.ts';
import type { Services } from '../../platform/services.ts';
import { today } from '../../puzzles/daily/days.ts';
import { everyPuzzleBetween } from '../../puzzles/daily/queries.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { isContestTieBreak } from '../contests/tie-break.ts';
import { periodIn, SPANS } from './definitions.ts';
import { routes } from './routes.ts';
import { entries } from './tables.ts';
import { clearEmptyCounts, removeEntries, removeMergedEntries } from './writes.ts';

/** Empty counts are cleared in the fourth hour of a day, well after yesterday's puzzles have closed. */
const HOURS_LEFT_AT_CLEARING = 20;

/** A count that fell to zero is harmless, but is read with its neighbours. Once a day is enough. */
async function clearYesterday(services: Services): Promise<void> {
  const { date, endsAt } = await today(services);
  if (Math.floor((endsAt - services.runtime.now()) / HOUR) !== HOURS_LEFT_AT_CLEARING) return;
  const yesterday = addDays(date, -1);
  const puzzles = await services.db.all(everyPuzzleBetween({ from: yesterday, to: yesterday }));
  const spans = Object.values(SPANS).map((span) => span.ofDate(yesterday));
  const periods = [
    ...puzzles.map(({ id }) => id),
    ...[...new Set([MAIN, ...puzzles.map(({ edition }) => edition)])].flatMap((edition) =>
      spans.map((name) => periodIn(edition, name)),
    ),
  ];
  await services.db.all(clearEmptyCounts({ periods: JSON.stringify(periods) }));
}

export const rankingsFeature: Feature = {
  routes,
  playerData: {
    exports: {
      rankings: exported({
        table: entries,
        mine: (player) => eq(entries.playerId, player),
        order: [entries.ranking],
        fields: {
          ranking: sql`rtrim(${entries.ranking}, ':')`,
          result: sql`abs(${entries.key})`,
          since: sql`iif(${isContestTieBreak(entries.tieBreak)}, null, ${instantOf(entries.tieBreak)})`,
        },
      }),
    },
    erase: (player) => removeEntries({ player }),
    // A result is credited again in the step that moves it, so it never counts for both players.
    merge: { begin: ({ from }) => removeMergedEntries({ player: from }) },
  },
  upkeep: clearYesterday,
};
