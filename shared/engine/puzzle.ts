import { type Board, checkBoard, checkSize, isSolved, neighbour, solvedBoard } from './board.ts';
import type { Move } from './move.ts';

/**
 * A board that takes moves. It starts solved.
 *
 * @example
 * const puzzle = new Puzzle(2);
 * puzzle.move('LEFT');
 * puzzle.tiles; // => [1, 2, 0, 3]
 */
export class Puzzle implements Board {
  readonly width: number;
  readonly height: number;
  private cells: number[];
  private gap: number;

  /** Throws a RangeError unless both sides are 2 to 10. */
  constructor(width: number = 4, height: number = width) {
    const size = checkSize({ width, height });
    if (!size.ok) throw new RangeError(size.error.detail);
    this.width = width;
    this.height = height;
    this.cells = [...solvedBoard(this).tiles];
    this.gap = this.cells.length - 1;
  }

  /** A puzzle in the given position. Throws a RangeError for what `checkBoard` refuses. */
  static from(board: Board): Puzzle {
    const checked = checkBoard(board);
    if (!checked.ok) throw new RangeError(checked.error.detail);
    const puzzle = new Puzzle(board.width, board.height);
    puzzle.cells = [...board.tiles];
    puzzle.gap = board.tiles.indexOf(0);
    return puzzle;
  }

  /** The live tiles, which later moves change. `board` is a copy. */
  get tiles(): readonly number[] {
    return this.cells;
  }

  get board(): Board {
    return { width: this.width, height: this.height, tiles: [...this.cells] };
  }

  /** The blank's cell. */
  get blank(): number {
    return this.gap;
  }

  get solved(): boolean {
    return isSolved(this);
  }

  /** The tile that `move` would slide, or undefined if the move is illegal. */
  tileFor(move: Move): number | undefined {
    const cell = neighbour(this, this.gap, move);
    return cell < 0 ? undefined : this.cells[cell];
  }

  /** Moves the blank. An illegal move changes nothing and gives false. */
  move(move: Move): boolean {
    const cell = neighbour(this, this.gap, move);
    if (cell < 0) return false;
    this.cells[this.gap] = this.cells[cell] as number;
    this.cells[cell] = 0;
    this.gap = cell;
    return true;
  }
}
