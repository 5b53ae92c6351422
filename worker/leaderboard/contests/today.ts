// What `GET /today` says of a player's clock in a contest, so that any device can continue it.
import type { Today } from '../../../shared/contract/today.ts';
import { iso } from '../../platform/calendar.ts';
import type { Services } from '../../platform/services.ts';
import { isOpenContest, presentWithoutTiles } from '../../puzzles/daily/rules.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';
import { selectBest, selectStart } from '../scores/queries.ts';
import { deadlineOf } from './entry.ts';

type Player = NonNullable<Today['player']>;

export function presentClock(contest: PuzzleRow, startedAt: number): NonNullable<Player['start']> {
  return { startedAt: iso(startedAt), deadline: iso(deadlineOf(contest, startedAt)) };
}

/** It asks the database only in the hour after midnight, while yesterday's contest is open. */
export async function readYesterdaysContest(
  { db, runtime }: Services,
  player: string,
  yesterdays: PuzzleRow[],
): Promise<Player['yesterdaysContest']> {
  const now = runtime.now();
  const contest = yesterdays.find((puzzle) => isOpenContest(puzzle, now));
  if (!contest) return undefined;
  const attempt = { player, puzzle: contest.id };
  const rows = await db.readGroups({ start: [selectStart(attempt)], best: [selectBest(attempt)] });
  const [start] = rows.start;
  if (!start || rows.best[0] || deadlineOf(contest, start.startedAt) <= now) return undefined;
  return {
    puzzle: { ...presentWithoutTiles(contest, now), tiles: contest.tiles },
    ...presentClock(contest, start.startedAt),
  };
}
