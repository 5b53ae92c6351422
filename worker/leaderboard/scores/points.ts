const MIN_POINTS = 20;
/** Reached at par, so a solver program earns no more than a good player. */
export const MAX_POINTS = 100;

export function pointsFor(par: number, moveCount: number): number {
  return Math.min(MAX_POINTS, Math.max(MIN_POINTS, Math.round((100 * par) / moveCount)));
}
