import type { Feature } from '../core/feature.ts';
import { routes } from './routes.ts';

export { findPuzzle, isClosed, notYet, puzzleId } from './rules.ts';
export { type PuzzleRow, puzzles } from './tables.ts';

export const puzzlesFeature: Feature = { routes };
