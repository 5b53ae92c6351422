import type { Feature } from '../core/feature.ts';
import { nextUnsearched } from './queries.ts';
import { routes } from './routes.ts';
import { wakeSolver } from './rules.ts';

export { isPuzzleSince, puzzlesBefore } from './queries.ts';
export {
  findPuzzle,
  isClosed,
  notYet,
  optimalOf,
  parOf,
  presentPuzzle,
  puzzleId,
  todaysPuzzles,
} from './rules.ts';
export { Solver } from './solver.ts';
export { type PuzzleRow, puzzles } from './tables.ts';

export const puzzlesFeature: Feature = {
  routes,
  async upkeep(services): Promise<void> {
    if (await services.db.first(nextUnsearched({}))) await wakeSolver(services);
  },
};
