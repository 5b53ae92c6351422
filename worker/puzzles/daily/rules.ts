import type { DailyPuzzle, Picture } from '../../../shared/contract/puzzles.ts';
import { iso, MINUTE } from '../../platform/calendar.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { parsePicture } from '../editions/plans.ts';
import { NO_SEED, type PuzzleRow } from './tables.ts';

/** How soon to look again whether the search for a shortest solution has ended. */
export const SEARCH_MS = 5000;

export function isClosed(puzzle: Pick<PuzzleRow, 'closesAt'>, now: number): boolean {
  return now >= puzzle.closesAt;
}

/** Its tiles are then only for those who have started. */
export function isOpenContest(puzzle: PuzzleRow, now: number): boolean {
  return puzzle.contest !== null && !isClosed(puzzle, now);
}

/** Whether an editor supplied the board. They may know its solution, and may have made it as easy as they like. */
export function hasOwnBoard({ seed }: Pick<PuzzleRow, 'seed'>): boolean {
  return seed === NO_SEED;
}

export async function wakeSolver({ env }: Services): Promise<void> {
  await env.SOLVER.getByName('daily').wake();
}

export function optimalOf({ shortest }: PuzzleRow): number | null {
  return shortest?.length ?? null;
}

function presentPicture(json: string): Picture {
  const { id: _, ...picture } = parsePicture(json);
  return picture;
}

/** What anyone may see of any puzzle, even of an open contest. */
export function presentWithoutTiles(puzzle: PuzzleRow, now: number): Omit<DailyPuzzle, 'tiles'> {
  const { id, edition, picture, contest, date, difficulty, width, height, par, seed, solution } = puzzle;
  const closed = isClosed(puzzle, now);
  return {
    id,
    ...(edition && { edition }),
    ...(picture && { picture: presentPicture(picture) }),
    ...(contest && { contest: { timeLimitSeconds: contest.timeLimitSeconds, drawHash: contest.drawHash } }),
    date,
    difficulty,
    width,
    height,
    par,
    optimal: optimalOf(puzzle),
    endsAt: iso(puzzle.endsAt),
    closesAt: iso(puzzle.closesAt),
    closed,
    ...(closed && !hasOwnBoard(puzzle) && { seed }),
    ...(closed && { solution: puzzle.shortest ?? (solution || undefined) }),
  };
}

/** The puzzle with its tiles. It refuses an open contest, so that no route can give one away. */
export function presentPuzzle(puzzle: PuzzleRow, now: number): DailyPuzzle {
  if (!isOpenContest(puzzle, now)) return { ...presentWithoutTiles(puzzle, now), tiles: puzzle.tiles };
  throw new Refusal(
    'forbidden',
    `This puzzle is a contest. Until it closes at ${iso(puzzle.closesAt)}, its tiles come only in the reply to a start. GET /api/v1/today gives the rest.`,
    { reason: 'contest_open' },
  );
}

/** How long a reply about a puzzle may be reused: never across midnight, nor across its closing. */
export function freshUntil({ endsAt, closesAt, searched }: PuzzleRow, now: number): number {
  return Math.min(
    now + (searched ? MINUTE : SEARCH_MS),
    ...[endsAt, closesAt].filter((instant) => instant > now),
  );
}
