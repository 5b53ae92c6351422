// What a contest asks of a start and a solve.
import { Refusal } from '../core/refusal.ts';
import { isOpenContest, type PuzzleRow } from '../puzzles/index.ts';
import type { Services } from '../services.ts';
import { selectStart } from './queries.ts';

/** The last instant at which a contest ranks the solve of a player who started at `startedAt`. */
export function deadlineOf({ contest, closesAt }: PuzzleRow, startedAt: number): number {
  return Math.min(closesAt, startedAt + (contest?.timeLimitSeconds ?? Infinity) * 1000);
}

export function timeIsUp({ id, contest }: PuzzleRow): Refusal {
  return new Refusal(
    'puzzle_closed',
    `This contest allows ${contest?.timeLimitSeconds} seconds from the start, and they are over. POST /api/v1/puzzles/${id}/finishes takes the solve for the streak.`,
    { reason: 'time_up' },
  );
}

/** Call it before replaying moves. Their faults would tell a player who has not started where the tiles are. */
export async function assertHasTiles(
  { db, runtime }: Services,
  player: string,
  puzzle: PuzzleRow,
): Promise<void> {
  if (!isOpenContest(puzzle, runtime.now())) return;
  if (await db.first(selectStart({ player, puzzle: puzzle.id }))) return;
  throw new Refusal(
    'forbidden',
    'This puzzle is a contest, which takes moves only from a player who has started it.',
    {
      reason: 'not_started',
    },
  );
}
