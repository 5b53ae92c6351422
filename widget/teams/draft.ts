import type { Board } from '../../shared/engine/board.ts';
import { type Move, opposite } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';

/** A turn that has not been sent. Until it is, a move that is taken back costs nothing. */
export class Draft {
  readonly moves: Move[] = [];
  readonly puzzle: Puzzle;
  comment = '';

  constructor(
    readonly number: number,
    board: Board,
    private readonly most: number,
  ) {
    this.puzzle = Puzzle.from(board);
  }

  /** Sliding the last tile back takes that move back. */
  move(move: Move): boolean {
    const { moves, puzzle } = this;
    if (moves.at(-1) === opposite(move)) return this.takeBack();
    if (moves.length === this.most || puzzle.solved || !puzzle.move(move)) return false;
    moves.push(move);
    return true;
  }

  takeBack(): boolean {
    const last = this.moves.pop();
    return !!last && this.puzzle.move(opposite(last));
  }
}
