import type { Board } from '../../shared/engine/board.ts';
import type { Move } from '../../shared/engine/move.ts';

/** A board to show the solution of or, with `moves`, a solve to review. */
export interface Lesson {
  board: Board;
  moves?: readonly Move[];
}
