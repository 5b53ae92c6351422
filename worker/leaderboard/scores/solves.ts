import { and, sql } from 'drizzle-orm';
import type { Solve } from '../../../shared/contract/scores.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { isActiveIn } from '../../players/admission/queries.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf } from '../../players/identity/names.ts';
import { findPuzzle } from '../../puzzles/daily/days.ts';
import { isClosed } from '../../puzzles/daily/rules.ts';
import { isFrozen } from '../rankings/thinning.ts';
import type { Attempt } from './queries.ts';
import { isMyScore } from './queries.ts';
import { IS_VISIBLE } from './results.ts';
import { scores } from './tables.ts';

const bestSolve = statement((p: Params<Attempt & { edition: string; viewer: Viewer }>) =>
  build
    .select({
      name: nameOf(p.player, p.viewer),
      moves: scores.moves,
      timeMs: scores.timeMs,
      points: scores.points,
    })
    .from(scores)
    .where(and(isMyScore(p), IS_VISIBLE, isActiveIn(p.player, p.edition)))
    .orderBy(scores.moveCount)
    .limit(1),
);

const selectThinned = statement((p: Params<Attempt>) => sql`select 1 where ${isFrozen(p.puzzle)}`);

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
  const [[row], [thinned]] = await services.db.batch([
    bestSolve({ ...attempt, edition: puzzle.edition }),
    selectThinned(attempt),
  ]);
  if (thinned) throw new Refusal('not_found', 'This puzzle is so old that its moves are no longer kept.');
  if (!row) throw new Refusal('not_found', 'This player has no solve of this puzzle.');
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
