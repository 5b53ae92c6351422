// Joining and leaving a league. It stands apart from the leagues, as it also moves scores in and out of them.
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { today } from '../core/calendar.ts';
import { Refusal } from '../core/refusal.ts';
import type { Services } from '../core/services.ts';
import { type Params, type Query, statement } from '../db/statement.ts';
import { forgetReplies } from '../http/cache.ts';
import {
  assertLeague,
  deleteLeftSolves,
  deleteSeat,
  joinLeague,
  MAX_JOINED,
  type Seat,
  selectMembership,
  updateRemoved,
} from '../leagues/index.ts';
import { puzzleId } from '../puzzles/index.ts';
import { creditSolve, enterSolved, rerank } from '../scores/index.ts';

const insertSeat = statement((p: Params<Seat & { now: number }>) => joinLeague(p));

/** The player joins with whichever of today's puzzles they have solved. */
export async function join(services: Services, seat: Seat): Promise<void> {
  await assertLeague(services, seat.league);
  const { date } = today(services);
  const solves = DIFFICULTIES.flatMap((difficulty): Query[] => {
    const id = puzzleId(date, difficulty);
    return [enterSolved({ ...seat, puzzle: id }), ...creditSolve(seat.player, { id, date })];
  });
  const [[row]] = await services.db.write(
    [insertSeat({ ...seat, now: services.runtime.now() }), ...solves],
    [selectMembership(seat)],
  );
  if (row?.membership === 'removed') {
    throw new Refusal(
      'forbidden',
      "The league's owner has removed this player, and only they can let them back in.",
    );
  }
  if (row?.membership !== 'member') {
    throw new Refusal('conflict', `A player may be in ${MAX_JOINED} leagues. Leave one first.`);
  }
}

export async function leave(services: Services, seat: Seat): Promise<void> {
  await assertLeague(services, seat.league);
  await services.db.batch([deleteSeat(seat), deleteLeftSolves(seat), ...rerank(seat)]);
  forgetReplies(services.runtime);
}

/** A removed member's solves stay entered, and count again if they are let back in. */
export async function setRemoved({ db, runtime }: Services, seat: Seat, removed: boolean): Promise<void> {
  const [[row]] = await db.write(
    [updateRemoved({ ...seat, removed: Number(removed) }), ...rerank(seat)],
    [selectMembership(seat)],
  );
  if (row?.membership === 'none') throw new Refusal('not_found', 'This player has not joined the league.');
  forgetReplies(runtime);
}
