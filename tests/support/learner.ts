import { Puzzle } from '../../shared/engine/puzzle.ts';
import { nextStep } from '../../shared/solver/coach.ts';

const MAX_MOVES = 100_000;

/**
 * Someone who only does what the coach says. Gives their moves, or throws if they never finish.
 * `slip()` may give a wrong move to make instead. A `forgetful` learner asks again after every move.
 */
export function coachedMoves(board, { slip = () => undefined, forgetful = false } = {}) {
  const puzzle = Puzzle.from(board);
  const moves = [];
  let plan = [];
  while (!puzzle.solved) {
    if (plan.length === 0 || forgetful) plan = nextStep(puzzle.board).moves;
    const wrong = slip(puzzle);
    const move = wrong ?? plan.shift();
    if (!puzzle.move(move) || moves.push(move) > MAX_MOVES)
      throw new Error(`The learner is stuck on ${board.width}×${board.height}: ${board.tiles}`);
    if (wrong) plan = [];
  }
  return moves;
}

export const followCoach = (board, options?) => coachedMoves(board, options).length;

/** One move in ten is any legal one. */
export const slipsBy = (draw) => (puzzle) => {
  const legal = ['UP', 'DOWN', 'LEFT', 'RIGHT'].filter((move) => puzzle.tileFor(move));
  return draw(10) === 0 ? legal[draw(legal.length)] : undefined;
};
