import type { Board } from '../../shared/engine/board.ts';
import { fromLetters, type Move, opposite, toLetters } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import type { BrowserStorage } from '../store/storage.ts';

interface Saved {
  number: number;
  moves: string;
  comment: string;
}

interface TurnOfGame {
  game: string;
  number: number;
  /** How many moves it may have. */
  most: number;
}

const keyOf = (game: string): string => `teams:draft:${game}`;

export function forgetDraft(storage: BrowserStorage, game: string): void {
  // Only if there is one, as a write redraws every element.
  if (storage.get<Saved>(keyOf(game)).number !== undefined) storage.remove(keyOf(game));
}

/** A turn that has not been sent, kept through a reload. Until it is sent, a move is taken back at no cost. */
export class Draft {
  readonly moves: Move[] = [];
  readonly puzzle: Puzzle;
  comment = '';

  constructor(
    private readonly storage: BrowserStorage,
    readonly turn: TurnOfGame,
    board: Board,
  ) {
    this.puzzle = Puzzle.from(board);
    const { number, moves, comment } = storage.get<Saved>(keyOf(turn.game));
    if (number !== turn.number) return;
    for (const move of fromLetters(String(moves))) this.move(move);
    if (typeof comment === 'string') this.comment = comment;
  }

  /** Sliding the last tile back takes that move back. */
  move(move: Move): boolean {
    const { moves, puzzle } = this;
    if (moves.at(-1) === opposite(move)) return this.takeBack();
    if (moves.length === this.turn.most || puzzle.solved || !puzzle.move(move)) return false;
    moves.push(move);
    return true;
  }

  takeBack(): boolean {
    const last = this.moves.pop();
    return !!last && this.puzzle.move(opposite(last));
  }

  save(): void {
    const { turn, moves, comment } = this;
    this.storage.set(keyOf(turn.game), {
      number: turn.number,
      moves: toLetters(moves),
      comment,
    } satisfies Saved);
  }
}
