import type { Feature } from '../core/feature.ts';
import { routes } from './routes.ts';

export { isAnyPuzzle, puzzlesBefore } from './queries.ts';
export { findPuzzle, isClosed, notYet, presentPuzzle, puzzleId } from './rules.ts';
export { type PuzzleRow, puzzles } from './tables.ts';

export const puzzlesFeature: Feature = { routes };
