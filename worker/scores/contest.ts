// What a contest asks of a start and a solve.
import { sql } from 'drizzle-orm';
import { iso } from '../core/calendar.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import { contestFacts, isOpenContest, type PuzzleRow } from '../puzzles/index.ts';
import type { Services } from '../services.ts';
import { selectStart } from './queries.ts';
import { starts } from './tables.ts';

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

const selectOpenEntry = statement(
  (p: Params<{ player: string; now: number }>) => sql<{ closesAt: number }>`
    select closes_at as closesAt from ${contestFacts} contest cross join ${starts} s on s.puzzle_id = contest.puzzle_id
    where closes_at > ${p.now} and s.player_id = ${p.player} order by closes_at desc limit 1`,
);

/** An erased reader comes back under the same id with no start, and would get a second try at tiles that they know. */
export async function assertInNoOpenContest({ db, runtime }: Services, player: string): Promise<void> {
  const entry = await db.first(selectOpenEntry({ player, now: runtime.now() }));
  if (!entry) return;
  throw new Refusal(
    'conflict',
    `This reader has started a contest that is still open, and erasing them would give them a second try. Erase them after ${iso(entry.closesAt)}.`,
  );
}
