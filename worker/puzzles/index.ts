import type { Feature } from '../feature.ts';
import { nextUnsearched } from './queries.ts';
import { routes } from './routes.ts';
import { wakeSolver } from './rules.ts';

export { closingOf, nextDateIn } from './closing.ts';
export { type Day, drawnToday, findDailyPuzzle, findPuzzle, forgetPuzzles, notYet, today } from './days.ts';
export { parOf } from './draw.ts';
export {
  contestFacts,
  editionsWithPuzzles,
  everyPuzzleBetween,
  FIRST_DATE,
  hasPuzzleAsPlanned,
  isPuzzleSince,
  pastPuzzles,
  placeOfPuzzle,
  putPicture,
  puzzleFacts,
  puzzleIdsIn,
  puzzleIdsOn,
  puzzlesBetween,
  removePicture,
} from './queries.ts';
export { keepBriefly } from './routes.ts';
export { isClosed, isOpenContest, optimalOf, presentPuzzle, presentWithoutTiles } from './rules.ts';
export { Solver } from './solver.ts';
export type { Contest, PuzzleRow } from './tables.ts';

export const puzzlesFeature: Feature = {
  routes,
  async upkeep(services): Promise<void> {
    if (await services.db.first(nextUnsearched({}))) await wakeSolver(services);
  },
};
