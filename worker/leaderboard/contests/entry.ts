// What a contest asks of a start and a solve.

import { and, desc, gt } from 'drizzle-orm';
import { iso } from '../../platform/calendar.ts';
import { existsIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { IS_CONTEST } from '../../puzzles/daily/queries.ts';
import { isOpenContest } from '../../puzzles/daily/rules.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { selectStart } from '../scores/queries.ts';
import { isStartOf } from '../scores/stored.ts';
import { starts } from '../scores/tables.ts';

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

const selectOpenEntry = statement((p: Params<{ player: string; now: number }>) =>
  build
    .select({ closesAt: puzzles.closesAt })
    .from(puzzles)
    .where(and(IS_CONTEST, gt(puzzles.closesAt, p.now), existsIn(starts, isStartOf(p.player, puzzles.id))))
    .orderBy(desc(puzzles.closesAt))
    .limit(1),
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
