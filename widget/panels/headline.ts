import type { Result } from '../../shared/contract/today.ts';
import { type Progress, timeOfBest } from '../daily/progress.ts';

/** The figures that the card shows and that Share sends. They are those of one solve. */
export interface Headline {
  moveCount: number;
  timeMs: number | undefined;
  /** Set if these are the figures of the player's best, as the server knows it. */
  best: Result | undefined;
}

/** The player's best, unless the solve on the board is shorter: it may be unsent, refused or hidden. */
export function headlineOf(progress: Progress): Headline | undefined {
  const { best, finish, ownSolve } = progress;
  if (ownSolve && (!best || ownSolve.moveCount < best.moveCount)) return { ...ownSolve, best: undefined };
  if (!best) return finish && { moveCount: finish.moveCount, timeMs: undefined, best };
  const ownTime = ownSolve?.moveCount === best.moveCount ? ownSolve.timeMs : undefined;
  return { moveCount: best.moveCount, timeMs: timeOfBest(progress) ?? ownTime, best };
}
