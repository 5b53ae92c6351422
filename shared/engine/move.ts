/**
 * Where the blank goes.
 *
 * @example
 * const moves: Move[] = [Move.UP, 'LEFT'];
 */
export type Move = 'UP' | 'DOWN' | 'LEFT' | 'RIGHT';

/**
 * The four moves, by name.
 *
 * @example
 * new Puzzle(3).move(Move.LEFT); // => true
 */
export const Move = { UP: 'UP', DOWN: 'DOWN', LEFT: 'LEFT', RIGHT: 'RIGHT' } as const;

/** Scrambles pick moves by this order, so it can never change. */
export const MOVES: readonly Move[] = ['UP', 'DOWN', 'LEFT', 'RIGHT'];

const OPPOSITES: Record<Move, Move> = { UP: 'DOWN', DOWN: 'UP', LEFT: 'RIGHT', RIGHT: 'LEFT' };

/** The move that takes `move` back. It is also the way that the tile slides. */
export function opposite(move: Move): Move {
  return OPPOSITES[move];
}

/** The moves that take all of `moves` back. */
export function reversed(moves: readonly Move[]): Move[] {
  return moves.map(opposite).reverse();
}

/** The stored form of a move list: one letter a move, such as `ULDR`. */
export function toLetters(moves: readonly Move[]): string {
  return moves.map((move) => move[0]).join('');
}

/** Reads what `toLetters` wrote. What people write is for `parseMoves`. */
export function fromLetters(letters: string): Move[] {
  return [...letters].flatMap((letter) => MOVES['UDLR'.indexOf(letter)] ?? []);
}
