import { eq } from 'drizzle-orm';
import type { Feature } from '../core/feature.ts';
import { booleanOf, exported, instantOf } from '../db/export.ts';
import { adminRoutes } from './admin-routes.ts';
import { rerank } from './credit.ts';
import { deleteScores, deleteStarts, startsOf } from './queries.ts';
import { routes } from './routes.ts';
import { scores, starts } from './tables.ts';

export { creditSolve, rerank } from './credit.ts';
export { enterSolved, selectBest } from './queries.ts';
export { scores, starts };

export const scoresFeature: Feature = {
  routes,
  adminRoutes,
  playerData: {
    exports: {
      scores: exported(scores, (player) => eq(scores.playerId, player), {
        puzzleId: scores.puzzleId,
        moveCount: scores.moveCount,
        timeMs: scores.timeMs,
        untimedReason: scores.untimedReason,
        points: scores.points,
        hidden: booleanOf(scores.hidden),
        createdAt: instantOf(scores.createdAt),
        moves: scores.moves,
      }),
      starts: exported(starts, startsOf, {
        puzzleId: starts.puzzleId,
        startedAt: instantOf(starts.startedAt),
      }),
    },
    erase: (player) => [deleteScores({ player }), deleteStarts({ player })],
    followBan: (player) => rerank({ player }),
  },
};
