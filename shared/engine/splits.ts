import type { Board } from './board.ts';
import type { MoveInput } from './notation.ts';
import { Puzzle } from './puzzle.ts';
import { verify } from './replay.ts';

/** The last two rows are solved together. */
const ROWS_OF_LAST_STAGE = 2;

/**
 * How many moves each stage of a solve took: each row from the top until it was finished for good, and then the last
 * two rows together. They add up to the number of moves. Moves that do not solve the board have no splits.
 *
 * @example
 * splits({ width: 3, height: 3, tiles: [1, 0, 3, 4, 2, 6, 7, 5, 8] }, 'DDR'); // => [1, 2]
 */
export function splits(board: Board, moves: MoveInput): number[] {
  const verified = verify(board, moves);
  if (!verified.ok) return [];
  const puzzle = Puzzle.from(board);
  const stages = board.height - ROWS_OF_LAST_STAGE + 1;
  // A row is finished for good with the last move that takes the blank out of it.
  const ends = new Array<number>(stages).fill(0);
  verified.value.forEach((move, made) => {
    ends.fill(made + 1, Math.min(Math.floor(puzzle.blank / board.width), stages - 1));
    puzzle.move(move);
  });
  return ends.map((end, stage) => end - (ends[stage - 1] ?? 0));
}
