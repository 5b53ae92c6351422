const LEAST_POINTS = 20;
/** Reached at par, so a solver program earns no more than a good player. */
const MOST_POINTS = 100;

export function pointsFor(par: number, moveCount: number): number {
  return Math.min(MOST_POINTS, Math.max(LEAST_POINTS, Math.round((100 * par) / moveCount)));
}
