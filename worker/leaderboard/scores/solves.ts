import { sql } from 'drizzle-orm';
import type { Solve } from '../../../shared/contract/scores.ts';
import { select } from '../../platform/db/sql.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { isActiveIn } from '../../players/admission/queries.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf } from '../../players/identity/names.ts';
import { findPuzzle } from '../../puzzles/daily/days.ts';
import { isClosed } from '../../puzzles/daily/rules.ts';
import type { Attempt } from './queries.ts';
import { score, storedScores } from './stored.ts';

const bestSolve = statement((p: Params<Attempt & { edition: string; viewer: Viewer }>) =>
  select(
    { name: nameOf(p.player, p.viewer), moves: score.moves, timeMs: score.timeMs, points: score.points },
    sql`from ${storedScores({ players: p.player, puzzles: p.puzzle }, 'moveCount', 'moves', 'timeMs', 'points', 'hidden', 'createdAt')}
      where not ${score.hidden} and ${isActiveIn(p.player, p.edition)} order by ${score.moveCount}, ${score.createdAt} limit 1`,
  ),
);

/** A player's best solve, with its moves. Until the puzzle closes, it is theirs alone to see. */
export async function readSolve(
  services: Services,
  attempt: Attempt & { viewer: Viewer },
  own: boolean,
): Promise<Solve> {
  const puzzle = await findPuzzle(services, attempt.puzzle);
  if (!own && !isClosed(puzzle, services.runtime.now())) {
    throw new Refusal(
      'forbidden',
      'Moves are private until the puzzle closes. A player gets their own from scores/me.',
    );
  }
  const row = await services.db.first(bestSolve({ ...attempt, edition: puzzle.edition }));
  if (!row) throw new Refusal('not_found', 'This player has no solve of this puzzle.');
  if (!row.moves) throw new Refusal('not_found', 'This puzzle is so old that its moves are no longer kept.');
  const { name, ...solve } = row;
  const { id: puzzleId, width, height, tiles } = puzzle;
  return {
    puzzleId,
    player: { id: attempt.player, name },
    board: { width, height, tiles },
    moveCount: solve.moves.length,
    ...solve,
  };
}
