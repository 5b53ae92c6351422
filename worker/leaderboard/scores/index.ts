import { eq, sql } from 'drizzle-orm';
import { exported, instantOf } from '../../platform/db/export.ts';
import { valueIn } from '../../platform/db/sql.ts';
import type { Feature } from '../../platform/feature.ts';
import { rebuildRankings } from './credit.ts';
import { exportedScores, SCORE_FIELDS } from './export.ts';
import { merging } from './merge.ts';
import { ERASURES } from './queries.ts';
import { routes } from './routes.ts';
import { score, storedPlays } from './stored.ts';
import { firstDays, history, packedPuzzles, packedScores, scores, starts } from './tables.ts';

const { puzzle, moveCount, createdAt, path } = score;

export const scoresFeature: Feature = {
  routes,
  playerData: {
    exports: {
      scores: exported({
        tables: [scores, packedScores],
        rows: (players) => exportedScores({ players }),
        order: [puzzle, createdAt, moveCount, path],
        hasLongRows: true,
        fields: { puzzleId: puzzle, ...SCORE_FIELDS },
      }),
      starts: exported({
        tables: [starts, packedScores],
        rows: (players) => sql`(select * from ${storedPlays({ players })} where startedAt is not null)`,
        order: [puzzle],
        fields: { puzzleId: puzzle, startedAt: instantOf(sql`startedAt`) },
      }),
      firstDays: exported({
        table: firstDays,
        mine: (player) => eq(firstDays.playerId, player),
        // Without the plus, the first page would begin after the text '-1', and so after the main puzzles' ''.
        order: [sql`+${firstDays.edition}`],
        fields: { edition: sql`nullif(${firstDays.edition}, '')`, date: firstDays.date },
      }),
      history: exported({
        table: history,
        mine: (player) => eq(history.playerId, player),
        order: [history.number],
        fields: {
          puzzleId: valueIn(packedPuzzles.puzzleId, eq(packedPuzzles.number, history.number)),
          moveCount: history.moveCount,
          timeMs: history.timeMs,
          points: history.points,
          since: instantOf(history.pointsSince),
        },
      }),
    },
    erase: (player) => ERASURES.map((erase) => erase({ player })),
    merge: merging,
    followBan: (player) => rebuildRankings({ player }),
  },
};
