// A score, as a player's export and an edition's both show it.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { booleanOf, instantOf } from '../../platform/db/export.ts';
import { isSealed } from '../contests/entrants.ts';
import { score, storedScores, type Which } from './stored.ts';

export const SCORE_FIELDS: Record<string, SQLWrapper> = {
  moveCount: score.moveCount,
  timeMs: score.timeMs,
  untimedReason: score.untimedReason,
  points: score.points,
  hidden: booleanOf(score.hidden),
  createdAt: instantOf(score.createdAt),
  // Played backwards, the moves would give an open contest's tiles away.
  moves: sql`iif(${isSealed(score.puzzle)}, '', ${score.moves})`,
};

/** A subquery with what `SCORE_FIELDS` reads, and the path that tells a player's solves apart. */
export function exportedScores(which: Which): SQL {
  return storedScores(
    which,
    'moveCount',
    'timeMs',
    'untimedReason',
    'points',
    'hidden',
    'createdAt',
    'moves',
    'path',
  );
}
