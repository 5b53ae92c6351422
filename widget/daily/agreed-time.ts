import type { Score } from '../../shared/contract/scores.ts';
import type { Game } from '../../shared/engine/game.ts';

/** The two clocks always differ by a request's journey, which needs no excuse. */
const SAME_TIME_MS = 2000;

/** The server's time for a solve, if it is that of this try. */
export function agreedTime(game: Game, score: Score | undefined): number | undefined {
  const timeMs = score?.timeMs ?? Infinity;
  return Math.abs(timeMs - game.elapsed(0)) < SAME_TIME_MS ? timeMs : undefined;
}
