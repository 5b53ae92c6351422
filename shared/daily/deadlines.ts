const DAY_MS = 86_400_000;

/** An unranked finish is taken until a day after the puzzle closes. */
export function finishDeadlineOf(closesAt: number): number {
  return closesAt + DAY_MS;
}
