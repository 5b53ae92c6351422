// A player's result on a puzzle is the best of their visible scores.

import type { SQL, SQLWrapper } from 'drizzle-orm';
import { eq, sql } from 'drizzle-orm';
import type { Difficulty } from '../../../shared/engine/difficulty.ts';
import { existsIn } from '../../platform/db/sql.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { MAX_POINTS } from './points.ts';
import type { Which } from './stored.ts';
import { score, storedScores } from './stored.ts';
import { firstDays } from './tables.ts';

/** More than any instant, so that a figure and an instant fit in one number, which orders by the figure first. */
const INSTANTS = 2 ** 45;

/** One row for each player and puzzle, with when they first reached those moves, that time and those points. */
export function bestScores(which: Which): SQL {
  const firstWithLeast = (figure: SQL): SQL => sql`min(${figure} * ${INSTANTS} + createdAt) % ${INSTANTS}`;
  return sql`
    select player, puzzle, min(moveCount) as moveCount, max(points) as points, max(timeMs) as timeMs,
      ${firstWithLeast(sql`moveCount`)} as movesSince, ${firstWithLeast(sql`(${MAX_POINTS} - points)`)} as pointsSince,
      min(createdAt) filter (where timeMs is not null) as timeSince
    from ${storedScores(which, 'moveCount', 'points', 'timeMs', 'createdAt', 'hidden')}
    where not hidden group by player, puzzle`;
}

/** The columns of `resultsOf`. */
export const result = {
  puzzleId: score.puzzle,
  date: sql<string>`date`,
  difficulty: sql<Difficulty>`difficulty`,
  moveCount: score.moveCount,
  timeMs: score.timeMs,
  points: score.points,
};

/** Selects each of a player's results in one edition. */
export function resultsOf(player: SQL, edition: SQLWrapper = sql`${MAIN}`): SQL {
  return sql`(
    select best.*, ${puzzles.date} as date, ${puzzles.difficulty} as difficulty
    from (${bestScores({ players: player })}) best cross join ${puzzles} on ${puzzles.id} = puzzle
    where +${puzzles.edition} = ${edition})`;
}

/** `puzzle` is one id, or a `select` of several. */
export function hasResult(player: SQL, puzzle: SQLWrapper): SQL {
  return sql`exists (select 1 from ${storedScores({ players: player, puzzles: puzzle }, 'hidden')} where not hidden)`;
}

/** Whether the player has ever started or solved a puzzle of the edition. */
export function hasPlayedIn(player: SQLWrapper, edition: SQLWrapper): SQL {
  return existsIn(firstDays, eq(firstDays.playerId, player), eq(firstDays.edition, edition));
}
