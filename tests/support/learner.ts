import { Puzzle } from '../../shared/engine/puzzle.ts';
import { nextStep } from '../../shared/solver/coach.ts';

const MOST_MOVES = 100_000;

/**
 * Someone who only does what the coach says. Gives their number of moves, or throws if they never finish.
 * `slip()` may give a wrong move to make instead. A `forgetful` learner asks again after every move.
 */
export function followCoach(board, { slip = () => undefined, forgetful = false } = {}) {
  const puzzle = Puzzle.from(board);
  let [plan, moves] = [[], 0];
  while (!puzzle.solved) {
    if (plan.length === 0 || forgetful) plan = nextStep(puzzle.board).moves;
    const wrong = slip(puzzle);
    if (!puzzle.move(wrong ?? plan.shift()) || ++moves > MOST_MOVES)
      throw new Error(`The learner is stuck on ${board.width}×${board.height}: ${board.tiles}`);
    if (wrong) plan = [];
  }
  return moves;
}

/** One move in ten is any legal one. */
export const slipsBy = (draw) => (puzzle) => {
  const legal = ['UP', 'DOWN', 'LEFT', 'RIGHT'].filter((move) => puzzle.tileFor(move));
  return draw(10) === 0 ? legal[draw(legal.length)] : undefined;
};
