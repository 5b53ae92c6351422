import { type Board, checkBoard } from './board.ts';
import { fromLetters, type Move, opposite, toLetters } from './move.ts';
import { Puzzle } from './puzzle.ts';

/**
 * - `free`: slide at will, nothing counts.
 * - `ready`: scrambled and covered, with clock and counter at zero.
 * - `playing`: counter and clock run.
 * - `finished`: solved or given up, tiles frozen.
 *
 * @example
 * const state: GameState = new Game(scramble({ seed: 'a' })).state;
 * state; // => 'ready'
 */
export type GameState = 'free' | 'ready' | 'playing' | 'finished';

/**
 * A game as plain JSON. Browsers and the terminal store it, so fields can be added but not changed.
 *
 * @example
 * const game = new Game(scramble({ seed: 'a' }));
 * game.start(Date.now());
 * const saved: SavedGame = game.toJSON();
 * Game.restore(saved)?.state; // => 'playing'
 */
export interface SavedGame {
  scramble: Board;
  /** Every move made, a letter each. */
  moves: string;
  /** The moves that undo can still take back. */
  trail: string;
  startedAt: number | null;
  finishedAt: number | null;
}

/**
 * One try at a scramble, with a history and undo. Instants are milliseconds on the caller's clock.
 *
 * @example
 * const game = new Game({ width: 2, height: 2, tiles: [1, 2, 0, 3] });
 * game.start(1000);
 * game.move(Move.RIGHT, 3500);
 * game.solved; // => true
 * game.elapsed(9000); // => 2500
 */
export class Game {
  private current: GameState = 'ready';
  private origin: Board;
  private puzzle: Puzzle;
  private moves: Move[] = [];
  private trail: Move[] = [];
  private startedAt: number | null = null;
  private finishedAt: number | null = null;

  /** A game that is ready on `scramble`. */
  constructor(scramble: Board) {
    this.puzzle = Puzzle.from(scramble);
    this.origin = this.puzzle.board;
  }

  /** A solved board to slide at will, until `deal` gives it a scramble. */
  static free(width?: number, height?: number): Game {
    const game = new Game(new Puzzle(width, height));
    game.current = 'free';
    return game;
  }

  /** Reads what `toJSON` wrote. Anything else gives undefined. */
  static restore(saved: unknown): Game | undefined {
    const { scramble, moves, trail, startedAt, finishedAt } = Object(saved) as Partial<SavedGame>;
    if (!Array.isArray(scramble?.tiles) || !checkBoard(scramble).ok) return undefined;
    if (typeof moves !== 'string' || typeof trail !== 'string') return undefined;
    const game = new Game(scramble);
    if (typeof startedAt !== 'number') return game;
    const end = typeof finishedAt === 'number' ? finishedAt : undefined;
    game.start(startedAt);
    if (!fromLetters(moves).every((move) => game.move(move, end ?? startedAt))) return undefined;
    game.trail = fromLetters(trail);
    if (end !== undefined) game.giveUp(end);
    return game;
  }

  get state(): GameState {
    return this.current;
  }

  /** The position that the game began from. */
  get scramble(): Board {
    return this.origin;
  }

  get board(): Board {
    return this.puzzle.board;
  }

  /** Every move made, undos too. Replaying it on `scramble` gives `board`. */
  get history(): readonly Move[] {
    return this.moves;
  }

  get moveCount(): number {
    return this.moves.length;
  }

  /** Whether the game was won, as opposed to given up or not over. */
  get solved(): boolean {
    return this.current === 'finished' && this.puzzle.solved;
  }

  get canUndo(): boolean {
    return this.current === 'playing' && this.trail.length > 0;
  }

  /** Milliseconds on the game's clock. */
  elapsed(now: number): number {
    return this.startedAt === null ? 0 : Math.max(0, (this.finishedAt ?? now) - this.startedAt);
  }

  /** Gets ready on a scramble, by default the same one again. A game being played must end first. */
  deal(scramble: Board = this.origin): boolean {
    if (this.current === 'playing') return false;
    Object.assign(this, new Game(scramble));
    return true;
  }

  start(now: number): boolean {
    if (this.current !== 'ready') return false;
    this.current = 'playing';
    this.startedAt = now;
    return true;
  }

  /** Gives false, and changes nothing, for an illegal move or when the tiles are covered or frozen. */
  move(move: Move, now: number): boolean {
    if (this.current === 'free') return this.puzzle.move(move);
    if (!this.play(move, now)) return false;
    this.trail.push(move);
    return true;
  }

  /** Takes back the latest move that still stands. That is a move, and counts as one. */
  undo(now: number): boolean {
    const last = this.canUndo ? this.trail.pop() : undefined;
    return last !== undefined && this.play(opposite(last), now);
  }

  giveUp(now: number): boolean {
    if (this.current !== 'playing') return false;
    this.finish(now);
    return true;
  }

  toJSON(): SavedGame {
    const { origin: scramble, startedAt, finishedAt } = this;
    return { scramble, moves: toLetters(this.moves), trail: toLetters(this.trail), startedAt, finishedAt };
  }

  private play(move: Move, now: number): boolean {
    if (this.current !== 'playing' || !this.puzzle.move(move)) return false;
    this.moves.push(move);
    if (this.puzzle.solved) this.finish(now);
    return true;
  }

  private finish(now: number): void {
    this.current = 'finished';
    this.finishedAt = now;
  }
}
