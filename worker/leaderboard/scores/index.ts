import { eq, sql } from 'drizzle-orm';
import { booleanOf, exported, instantOf } from '../../platform/db/export.ts';
import { valueIn } from '../../platform/db/sql.ts';
import type { Feature } from '../../platform/feature.ts';
import { isSealed } from '../contests/entrants.ts';
import { rebuildRankings } from './credit.ts';
import { merging } from './merge.ts';
import { ERASURES } from './queries.ts';
import { routes } from './routes.ts';
import { score, storedPlays, storedScores } from './stored.ts';
import { firstDays, history, packedPuzzles, packedScores, scores, starts } from './tables.ts';

const { puzzle, moveCount, timeMs, untimedReason, points, hidden, createdAt, moves, path } = score;

export const scoresFeature: Feature = {
  routes,
  playerData: {
    exports: {
      scores: exported({
        tables: [scores, packedScores],
        rows: (players) =>
          storedScores(
            { players },
            'moveCount',
            'timeMs',
            'untimedReason',
            'points',
            'hidden',
            'createdAt',
            'moves',
            'path',
          ),
        order: [puzzle, createdAt, moveCount, path],
        hasLongRows: true,
        fields: {
          puzzleId: puzzle,
          moveCount,
          timeMs,
          untimedReason,
          points,
          hidden: booleanOf(hidden),
          createdAt: instantOf(createdAt),
          // Played backwards, the moves would give an open contest's tiles away.
          moves: sql`iif(${isSealed(puzzle)}, '', ${moves})`,
        },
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
