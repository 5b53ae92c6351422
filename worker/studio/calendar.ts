// Planning an edition's days.
import { sql } from 'drizzle-orm';
import { MOST_DAYS_AHEAD } from '../../shared/contract/edition-limits.ts';
import type { DayPlan, Days, PlannedDay } from '../../shared/contract/editions.ts';
import { addDays } from '../core/calendar.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import {
  agePictureOfDay,
  assertPicture,
  clearUnused,
  deletePlan,
  type Plan,
  parsePicture,
  plansBetween,
  putPlan,
} from '../editions/index.ts';
import {
  correctPicture,
  forgetPuzzles,
  type PuzzleRow,
  puzzleIdsIn,
  puzzlesBetween,
  removePicture,
  today,
} from '../puzzles/index.ts';
import type { Services } from '../services.ts';

const putUnlessDrawn = statement((p: Params<Plan>) =>
  putPlan(p, sql`not exists ${puzzleIdsIn(p.edition, p.date)}`),
);

function presentDay(day: Plan | PuzzleRow): PlannedDay {
  const { date, width, height, difficulty, picture } = day;
  const drawn =
    'id' in day ? { puzzleId: day.id, contest: !!day.contest } : { puzzleId: null, contest: false };
  return { date, width, height, difficulty, picture: picture ? parsePicture(picture) : null, ...drawn };
}

export async function readMonth(
  services: Services,
  edition: string,
  asked: string | undefined,
): Promise<Days> {
  const { date } = await today(services, edition);
  const month = asked ?? date.slice(0, 7);
  const span = { edition, from: `${month}-01`, to: `${month}-31` };
  const [plans, puzzles] = await services.db.batch([plansBetween(span), puzzlesBetween(span)]);
  const undrawn = plans.filter((plan) => !puzzles.some((puzzle) => puzzle.date === plan.date));
  const days = [...puzzles, ...undrawn].map(presentDay);
  return { today: date, days: days.sort((a, b) => (a.date < b.date ? -1 : 1)) };
}

export async function planDay(
  services: Services,
  edition: string,
  date: string,
  wish: DayPlan,
): Promise<PlannedDay> {
  const now = (await today(services, edition)).date;
  if (date > addDays(now, MOST_DAYS_AHEAD))
    throw new Refusal('invalid_request', `A day can be planned up to ${MOST_DAYS_AHEAD} days ahead.`);
  const { width = null, height = null, difficulty = null, picture } = wish;
  if (picture) await assertPicture(services, edition, picture.id);
  const plan = {
    edition,
    date,
    width,
    height,
    difficulty,
    picture: picture ? JSON.stringify(picture) : null,
  };
  const [corrected, [drawn]] = await services.db.write(date < now ? [] : [putUnlessDrawn(plan)], [
    correctPicture(plan),
    puzzlesBetween({ edition, from: date, to: date }),
  ]);
  if (drawn && corrected.length > 0) {
    forgetPuzzles(services);
    return presentDay(drawn);
  }
  if (date < now) throw new Refusal('conflict', `${date} is over. Today is ${now} in this edition.`);
  if (!drawn) return presentDay(plan);
  throw new Refusal(
    'conflict',
    `The puzzle of ${date} has been drawn, and readers may have begun it. Only the words of its picture can change. Plan a later day.`,
  );
}

/** A day that has been drawn keeps its board, and loses its picture. That is how a picture is taken down. */
export async function clearDay(services: Services, edition: string, date: string): Promise<void> {
  const day = { edition, date };
  await services.db.batch([agePictureOfDay(day), deletePlan(day), removePicture(day)]);
  forgetPuzzles(services);
  await clearUnused(services, edition);
}
