import type { Board, Size } from './board.ts';
import { DIFFICULTIES, type Difficulty } from './difficulty.ts';
import { gradedScramble } from './graded-scramble.ts';
import { MOVES, type Move, opposite } from './move.ts';
import { Puzzle } from './puzzle.ts';
import { seeded } from './random.ts';

/** A `walk` has the same length on every size. A `graded` scramble scales its levels to the size. */
export const SCRAMBLE_KINDS = ['walk', 'graded'] as const;

/**
 * `walk` makes a fixed number of random moves. `graded` has levels that suit the board's size.
 *
 * @example
 * const kind: ScrambleKind = 'graded';
 */
export type ScrambleKind = (typeof SCRAMBLE_KINDS)[number];

const WALK_LENGTH: Record<Difficulty, number> = { easy: 30, normal: 60, hard: 90 };

/**
 * What `scramble` takes. The height is the width by default.
 *
 * @example
 * const options: ScrambleOptions = { seed: 'monday', width: 5, kind: 'graded' };
 */
export interface ScrambleOptions extends Partial<Size> {
  /** Any text. */
  seed: string;
  difficulty?: Difficulty;
  kind?: ScrambleKind;
}

/** The blank's seeded walk from the solved board, never straight back, and where it ends: never solved. */
export function scrambleWalk({
  seed,
  width = 4,
  height = width,
  difficulty = 'normal',
}: Omit<ScrambleOptions, 'kind'>): {
  board: Board;
  walk: Move[];
} {
  const random = seeded(seed);
  const puzzle = new Puzzle(width, height);
  const walk: Move[] = [];
  let back: Move | undefined;
  while (walk.length < WALK_LENGTH[difficulty] || puzzle.solved) {
    const choices = MOVES.filter((move) => move !== back && puzzle.tileFor(move) !== undefined);
    const move = choices[random(choices.length)] as Move;
    puzzle.move(move);
    walk.push(move);
    back = opposite(move);
  }
  return { board: puzzle.board, walk };
}

/**
 * The board for a seed, a normal 4×4 walk by default. The same options give the same board for ever.
 *
 * @example
 * scramble({ seed: 'monday', width: 3, difficulty: 'easy' }).tiles.length; // => 9
 */
export function scramble({
  seed,
  width = 4,
  height = width,
  difficulty = 'normal',
  kind = 'walk',
}: ScrambleOptions): Board {
  if (!DIFFICULTIES.includes(difficulty))
    throw new RangeError(
      `A scramble's difficulty is one of ${DIFFICULTIES.join(', ')}, not "${difficulty}".`,
    );
  if (kind === 'graded') return gradedScramble(seed, { width, height }, difficulty);
  if (kind === 'walk') return scrambleWalk({ seed, width, height, difficulty }).board;
  throw new RangeError(`A scramble's kind is ${SCRAMBLE_KINDS.join(' or ')}, not "${kind}".`);
}
