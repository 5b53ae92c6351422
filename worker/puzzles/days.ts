// Which day it is, and which puzzles a day has.
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { addDays, type CalendarDay, dateAt, dayOf, HOUR, MINUTE, spanOf, zoneOf } from '../core/calendar.ts';
import { Memo } from '../core/memo.ts';
import { Refusal } from '../core/refusal.ts';
import type { Services } from '../services.ts';
import { drawDay, wouldDraw } from './draw.ts';
import { insertPuzzle, puzzleById, puzzlesBetween } from './queries.ts';
import { SEARCH_MS, wakeSolver } from './rules.ts';
import type { PuzzleRow } from './tables.ts';

/** The dates of any two zones differ by two days at most. */
const ZONE_DAYS = 2;
/** After a change of zone, no day is made shorter than this. */
const SHORTEST_DAY = 12 * HOUR;

/** `puzzles` is empty until somebody asks for one of them. */
export type Day = CalendarDay & { puzzles: PuzzleRow[]; yesterdays: PuzzleRow[] };

const days = new Memo<Day>(1);
const known = new Memo<PuzzleRow>(50);

/** Puzzles are read again soon while their shortest solutions, or they themselves, are still to come. */
function rememberUntil({ runtime }: Services, puzzles: PuzzleRow[]): number {
  const isComplete = puzzles.length > 0 && puzzles.every(({ searched }) => searched);
  return runtime.now() + (isComplete ? 10 * MINUTE : SEARCH_MS);
}

function rememberDay(services: Services, { date, endsAt }: CalendarDay, stored: PuzzleRow[]): Day {
  const { runtime, env } = services;
  const on = (wanted: string): PuzzleRow[] =>
    DIFFICULTIES.flatMap((level) => stored.filter((one) => one.date === wanted && one.difficulty === level));
  const puzzles = on(date);
  const day = { date, endsAt: puzzles[0]?.endsAt ?? endsAt, puzzles, yesterdays: on(addDays(date, -1)) };
  const until = rememberUntil(services, puzzles);
  days.set(runtime, zoneOf(env), day, Math.min(until, day.endsAt));
  for (const puzzle of puzzles) known.set(runtime, puzzle.id, puzzle, until);
  return day;
}

/**
 * A day that has been drawn lasts until its stored end, and the next date follows it, whatever the zone
 * is by then. So a change of zone makes a day longer or shorter, and never repeats or skips a date.
 */
function currentDay(recent: CalendarDay[], now: number, zone: string): CalendarDay {
  const open = recent.find(({ endsAt }) => now < endsAt);
  if (open) return open;
  const last = recent.at(-1);
  if (!last) return dayOf(now, zone);
  const date = addDays(last.date, 1);
  const endsAt = Math.max(spanOf(date, zone).until, last.endsAt + SHORTEST_DAY);
  return now < endsAt ? { date, endsAt } : dayOf(now, zone);
}

/** The current day. Asking for it draws no puzzle. */
export async function today(services: Services): Promise<Day> {
  const { db, runtime, env } = services;
  const zone = zoneOf(env);
  const remembered = days.get(runtime, zone);
  if (remembered) return remembered;
  const now = runtime.now();
  const date = dateAt(now, zone);
  const recent = await db.all(
    puzzlesBetween({ from: addDays(date, -ZONE_DAYS), to: addDays(date, ZONE_DAYS) }),
  );
  return rememberDay(services, currentDay(recent, now, zone), recent);
}

/** The current day with its puzzles, easiest first. They are drawn on first request, and no other day's ever are. */
export async function drawnToday(services: Services): Promise<Day> {
  const day = await today(services);
  if (day.puzzles.length > 0) return day;
  const [stored] = await services.db.write(drawDay(services.runtime, day).map(insertPuzzle), [
    puzzlesBetween({ from: addDays(day.date, -1), to: day.date }),
  ]);
  services.defer(wakeSolver(services));
  return rememberDay(services, day, stored);
}

export function storedPuzzlesOn({ db }: Services, date: string): Promise<PuzzleRow[]> {
  return db.all(puzzlesBetween({ from: date, to: date }));
}

export function notYet(date: string): Refusal {
  return new Refusal('not_found', `That day has not come yet: today is ${date}.`);
}

/** The puzzle of a level on a date, or else today. */
export async function findDailyPuzzle(
  services: Services,
  difficulty: Difficulty,
  date?: string,
): Promise<PuzzleRow> {
  const day = await today(services);
  if (date && date > day.date) throw notYet(day.date);
  const puzzles =
    date && date < day.date ? await storedPuzzlesOn(services, date) : (await drawnToday(services)).puzzles;
  const puzzle = puzzles.find((one) => one.difficulty === difficulty);
  if (puzzle) return puzzle;
  throw new Refusal('not_found', `There was no puzzle on ${date}: nobody asked for one that day.`);
}

/** A caller may know the id of one of today's puzzles before they are drawn. */
async function drawIfToday(services: Services, id: string): Promise<PuzzleRow> {
  const day = await today(services);
  const { puzzles } = wouldDraw(day, id) ? await drawnToday(services) : day;
  const puzzle = puzzles.find((one) => one.id === id);
  if (puzzle) return puzzle;
  throw new Refusal(
    'not_found',
    `No puzzle has this id. Today is ${day.date}: GET /api/v1/today gives its puzzles, and GET /api/v1/puzzles those of earlier days.`,
  );
}

export async function findPuzzle(services: Services, id: string): Promise<PuzzleRow> {
  const { db, runtime } = services;
  const remembered = known.get(runtime, id);
  if (remembered) return remembered;
  const puzzle = (await db.first(puzzleById({ id }))) ?? (await drawIfToday(services, id));
  known.set(runtime, id, puzzle, rememberUntil(services, [puzzle]));
  return puzzle;
}
