import { eq, sql } from 'drizzle-orm';
import { booleanOf, exported, instantOf } from '../../platform/db/export.ts';
import { valueIn } from '../../platform/db/sql.ts';
import type { Feature } from '../../platform/feature.ts';
import { isSealed } from '../contests/entrants.ts';
import { rebuildRankings } from './credit.ts';
import { merging } from './merge.ts';
import { deleteHistory, deleteScores, deleteStarts, startsOf } from './queries.ts';
import { routes } from './routes.ts';
import { history, historyPuzzles, scores, starts } from './tables.ts';

export const scoresFeature: Feature = {
  routes,
  playerData: {
    exports: {
      scores: exported({
        table: scores,
        mine: (player) => eq(scores.playerId, player),
        order: [scores.puzzleId, scores.movesHash],
        hasLongRows: true,
        fields: {
          puzzleId: scores.puzzleId,
          moveCount: scores.moveCount,
          timeMs: scores.timeMs,
          untimedReason: scores.untimedReason,
          points: scores.points,
          hidden: booleanOf(scores.hidden),
          createdAt: instantOf(scores.createdAt),
          // Played backwards, the moves would give an open contest's tiles away.
          moves: sql`iif(${isSealed(scores.puzzleId)}, '', ${scores.moves})`,
        },
      }),
      starts: exported({
        table: starts,
        mine: startsOf,
        order: [starts.puzzleId],
        fields: { puzzleId: starts.puzzleId, startedAt: instantOf(starts.startedAt) },
      }),
      history: exported({
        table: history,
        mine: (player) => eq(history.playerId, player),
        order: [history.number],
        fields: {
          puzzleId: valueIn(historyPuzzles.puzzleId, eq(historyPuzzles.number, history.number)),
          moveCount: history.moveCount,
          timeMs: history.timeMs,
          points: history.points,
          since: instantOf(history.pointsSince),
        },
      }),
    },
    erase: (player) => [deleteScores({ player }), deleteStarts({ player }), deleteHistory({ player })],
    merge: merging,
    followBan: (player) => rebuildRankings({ player }),
  },
};
