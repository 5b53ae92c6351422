import { sql } from 'drizzle-orm';
import type { Solve } from '../../shared/contract/scores.ts';
import { isBannedFrom } from '../admission/index.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import { activeName, type Viewer } from '../players/index.ts';
import { findPuzzle, isClosed } from '../puzzles/index.ts';
import { isFrozen } from '../rankings/index.ts';
import type { Services } from '../services.ts';
import type { Attempt } from './queries.ts';
import { scores } from './tables.ts';

const bestSolve = statement(
  (p: Params<Attempt & { edition: string; viewer: Viewer }>) => sql<
    Pick<Solve, 'moves' | 'timeMs' | 'points'> & { name: string }
  >`
    select ${activeName(p.player, p.viewer)} as name, moves, time_ms as timeMs, points from ${scores}
    where player_id = ${p.player} and puzzle_id = ${p.puzzle} and not hidden and name is not null
      and not ${isBannedFrom(p.player, p.edition)}
    order by move_count limit 1`,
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
