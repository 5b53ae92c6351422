import { randomBytes } from 'node:crypto';
import type { Board } from '../shared/engine/board.ts';
import { DIFFICULTIES } from '../shared/engine/difficulty.ts';
import { scramble } from '../shared/engine/scramble.ts';
import { shuffle } from '../shared/engine/shuffle.ts';
import { choice, sizeOf } from './options.ts';

export const DRAW_OPTIONS = { size: 'string', difficulty: 'string', seed: 'string' } as const;

interface Drawn {
  board: Board;
  seed: string;
  difficulty: string;
}

/** The board that `--size`, `--difficulty` and `--seed` ask for. */
export function drawBoard(options: { size?: string; difficulty?: string; seed?: string }): Drawn {
  const size = sizeOf(options.size) ?? { width: 4, height: 4 };
  const difficulty = choice('--difficulty', options.difficulty, [...DIFFICULTIES, 'random']) ?? 'normal';
  const seed = options.seed ?? randomBytes(6).toString('hex');
  const board = difficulty === 'random' ? shuffle(seed, size) : scramble({ seed, ...size, difficulty });
  return { board, seed, difficulty };
}
