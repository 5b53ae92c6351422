import type { DailyPuzzle, Picture } from '../../shared/contract/puzzles.ts';
import { iso, MINUTE } from '../core/calendar.ts';
import { parsePicture } from '../editions/index.ts';
import type { Services } from '../services.ts';
import type { PuzzleRow } from './tables.ts';

/** How soon to look again whether the search for a shortest solution has ended. */
export const SEARCH_MS = 5000;

export function isClosed(puzzle: Pick<PuzzleRow, 'closesAt'>, now: number): boolean {
  return now >= puzzle.closesAt;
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

/** What anyone may see of a puzzle. */
export function presentPuzzle(puzzle: PuzzleRow, now: number): DailyPuzzle {
  const { id, edition, picture, date, difficulty, width, height, tiles, par, seed, solution } = puzzle;
  const closed = isClosed(puzzle, now);
  return {
    id,
    ...(edition && { edition }),
    ...(picture && { picture: presentPicture(picture) }),
    date,
    difficulty,
    width,
    height,
    tiles,
    par,
    optimal: optimalOf(puzzle),
    endsAt: iso(puzzle.endsAt),
    closesAt: iso(puzzle.closesAt),
    closed,
    ...(closed && { seed, solution: puzzle.shortest ?? (solution || undefined) }),
  };
}

/** How long a reply about a puzzle may be reused: never across midnight, nor across its closing. */
export function freshUntil({ endsAt, closesAt, searched }: PuzzleRow, now: number): number {
  return Math.min(
    now + (searched ? MINUTE : SEARCH_MS),
    ...[endsAt, closesAt].filter((instant) => instant > now),
  );
}
