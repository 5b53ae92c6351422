import type { DailyPuzzle } from '../../shared/contract/puzzles.ts';
import { manhattan } from '../../shared/engine/board.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { type Move, reversed, toLetters } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { scrambleWalk } from '../../shared/engine/scramble.ts';
import { type CalendarDay, HOUR, iso, isoWeek, MINUTE, today } from '../core/calendar.ts';
import { randomCode } from '../core/codes.ts';
import { Memo } from '../core/memo.ts';
import { Refusal } from '../core/refusal.ts';
import type { Runtime, Services } from '../core/services.ts';
import { insertPuzzle, type NewPuzzle, puzzleById } from './queries.ts';
import type { PuzzleRow } from './tables.ts';

/** `par` is about as hard to reach on all three. A board nearer to solved than `leastDistance` is redrawn. */
const LEVELS: Record<Difficulty, { par: number; leastDistance: number }> = {
  easy: { par: 45, leastDistance: 12 },
  normal: { par: 60, leastDistance: 20 },
  hard: { par: 70, leastDistance: 24 },
};

/** How long after midnight a player who started in time may still submit. */
const GRACE = HOUR;
const SEED_LENGTH = 20;

/** How soon to look again whether the search for a shortest solution has ended. */
const SEARCH_MS = 5000;

const known = new Memo<PuzzleRow>(50);

export function puzzleId(date: string, difficulty: Difficulty): string {
  return `${date}-${difficulty}`;
}

export function parOf(difficulty: Difficulty): number {
  return LEVELS[difficulty].par;
}

export function isClosed(puzzle: Pick<PuzzleRow, 'closesAt'>, now: number): boolean {
  return now >= puzzle.closesAt;
}

/** Three turns round a corner put every tile back. A game would end in the middle of such a walk's solution. */
function passesSolved(walk: Move[]): boolean {
  const puzzle = new Puzzle(4, 4);
  return walk.some((move) => puzzle.move(move) && puzzle.solved);
}

function drawPuzzle(runtime: Runtime, { date, endsAt }: CalendarDay, difficulty: Difficulty): NewPuzzle {
  const { par, leastDistance } = LEVELS[difficulty];
  for (;;) {
    const seed = randomCode(runtime, SEED_LENGTH);
    const { board, walk } = scrambleWalk({ seed, difficulty });
    if (manhattan(board) < leastDistance || passesSolved(walk)) continue;
    return {
      ...board,
      id: puzzleId(date, difficulty),
      date,
      week: isoWeek(date),
      difficulty,
      seed,
      solution: toLetters(reversed(walk)),
      tiles: JSON.stringify(board.tiles),
      par,
      endsAt,
      closesAt: endsAt + GRACE,
    };
  }
}

export async function wakeSolver({ env }: Services): Promise<void> {
  await env.SOLVER.getByName('daily').wake();
}

export function optimalOf({ shortest }: PuzzleRow): number | null {
  return shortest?.length ?? null;
}

export function notYet(date: string): Refusal {
  return new Refusal('not_found', `That day has not come yet: today is ${date}.`);
}

/** A stored puzzle. Today's three are made on first request, and no other day's ever are. */
export async function findPuzzle(services: Services, id: string): Promise<PuzzleRow> {
  const { db, runtime } = services;
  const remembered = known.get(runtime, id);
  if (remembered) return remembered;

  const day = today(services);
  const [, date] = /^(\d{4}-\d\d-\d\d)-(?:easy|normal|hard)$/.exec(id) ?? [];
  if (!date)
    throw new Refusal('not_found', `A puzzle's id is its date and difficulty, such as ${day.date}-normal.`);
  if (date > day.date) throw notYet(day.date);
  let puzzle = await db.first(puzzleById({ id }));
  if (!puzzle && date === day.date) {
    const inserts = DIFFICULTIES.map((difficulty) => insertPuzzle(drawPuzzle(runtime, day, difficulty)));
    [[puzzle]] = await db.write(inserts, [puzzleById({ id })]);
    services.defer(wakeSolver(services));
  }
  if (!puzzle)
    throw new Refusal('not_found', `There was no puzzle on ${date}: nobody asked for one that day.`);
  known.set(runtime, id, puzzle, runtime.now() + (puzzle.searched ? 10 * MINUTE : SEARCH_MS));
  return puzzle;
}

export async function todaysPuzzles(services: Services): Promise<PuzzleRow[]> {
  const { date } = today(services);
  const found: PuzzleRow[] = [];
  // One after another, so that only the first can find the day empty and draw it.
  for (const difficulty of DIFFICULTIES) found.push(await findPuzzle(services, puzzleId(date, difficulty)));
  return found;
}

/** What anyone may see of a puzzle. */
export function presentPuzzle(puzzle: PuzzleRow, now: number): DailyPuzzle {
  const { id, date, difficulty, width, height, tiles, par, seed, solution } = puzzle;
  const closed = isClosed(puzzle, now);
  return {
    id,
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
    ...(closed && { seed, solution: puzzle.shortest ?? solution }),
  };
}

/** How long a reply about a puzzle may be reused: never across midnight, nor across its closing. */
export function freshUntil({ endsAt, closesAt, searched }: PuzzleRow, now: number): number {
  return Math.min(
    now + (searched ? MINUTE : SEARCH_MS),
    ...[endsAt, closesAt].filter((instant) => instant > now),
  );
}
