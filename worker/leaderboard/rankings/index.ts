import { sql } from 'drizzle-orm';
import { exported, instantOf } from '../../platform/db/export.ts';
import type { Feature } from '../../platform/feature.ts';
import { isContestTieBreak } from '../contests/tie-break.ts';
import { countedResults } from '../scores/credit.ts';
import { contributionsOf } from './definitions.ts';
import { peopleOf } from './ranking.ts';
import { routes } from './routes.ts';
import { entries } from './tables.ts';
import { removeEntries, removeMergedEntries, sumOf } from './writes.ts';

export const rankingsFeature: Feature = {
  routes,
  playerData: {
    exports: {
      // They are worked out, so that those of thinned days are there too.
      rankings: exported({
        tables: [entries],
        rows: (player) =>
          sql`(${sumOf(sql`(${contributionsOf(sql`(${countedResults({ players: player })})`)})`)})`,
        order: [sql`ranking`],
        fields: {
          ranking: sql`rtrim(${peopleOf(sql`ranking`)}, ':')`,
          result: sql`abs(key)`,
          since: sql`iif(${isContestTieBreak(sql`tieBreak`)}, null, ${instantOf(sql`tieBreak`)})`,
        },
      }),
    },
    erase: (player) => removeEntries({ player }),
    // A result is credited again in the step that moves it, so it never counts for both players.
    merge: { begin: ({ from }) => removeMergedEntries({ player: from }) },
  },
};
