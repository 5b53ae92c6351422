import { randomBytes } from 'node:crypto';
import type { Board } from '../shared/engine/board.ts';
import { DIFFICULTIES } from '../shared/engine/difficulty.ts';
import { SCRAMBLE_KINDS, type ScrambleKind, scramble } from '../shared/engine/scramble.ts';
import { shuffle } from '../shared/engine/shuffle.ts';
import { misuse } from './failure.ts';
import { choice, sizeOf } from './options.ts';

export const GENERATE_OPTIONS = {
  size: 'string',
  difficulty: 'string',
  kind: 'string',
  seed: 'string',
} as const;

interface Generated {
  board: Board;
  seed: string;
  difficulty: string;
  /** As it was asked for. */
  kind: ScrambleKind | undefined;
}

/** The board that `--size`, `--difficulty`, `--kind` and `--seed` ask for. */
export function generateBoard(options: {
  size?: string;
  difficulty?: string;
  kind?: string;
  seed?: string;
}): Generated {
  const size = sizeOf(options.size) ?? { width: 4, height: 4 };
  const difficulty = choice('--difficulty', options.difficulty, [...DIFFICULTIES, 'random']) ?? 'normal';
  const kind = choice('--kind', options.kind, SCRAMBLE_KINDS);
  if (kind && difficulty === 'random')
    throw misuse('--kind goes with easy, normal or hard. A random board is a plain shuffle.');
  const seed = options.seed ?? randomBytes(6).toString('hex');
  const board = difficulty === 'random' ? shuffle(seed, size) : scramble({ seed, ...size, difficulty, kind });
  return { board, seed, difficulty, kind };
}
