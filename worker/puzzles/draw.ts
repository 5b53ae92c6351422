// How a day's puzzles are made.
import { sha256Hex } from '../../shared/daily/prize-draw.ts';
import { manhattan, type Size } from '../../shared/engine/board.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { type Move, reversed, toLetters } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { scramble, scrambleWalk } from '../../shared/engine/scramble.ts';
import { type CalendarDay, HOUR, isoWeek } from '../core/calendar.ts';
import { randomCode } from '../core/codes.ts';
import type { Runtime } from '../core/runtime.ts';
import { MAIN } from '../editions/index.ts';
import { parOfSize } from './par.ts';
import type { NewPuzzle } from './queries.ts';
import type { Contest } from './tables.ts';

/** `par` is about as hard to reach on all three. A board nearer to solved than `leastDistance` is redrawn. */
const LEVELS: Record<Difficulty, { par: number; leastDistance: number }> = {
  easy: { par: 45, leastDistance: 12 },
  normal: { par: 60, leastDistance: 20 },
  hard: { par: 70, leastDistance: 24 },
};

/** How long after midnight a player who started in time may still submit. */
const GRACE = HOUR;
const SEED_LENGTH = 20;
const DRAW_SECRET_LENGTH = 32;

export function parOf(difficulty: Difficulty): number {
  return LEVELS[difficulty].par;
}

/** Programs written for 1.0.0 build ids of this form, so the main puzzles keep it. */
function newId(date: string, difficulty: Difficulty): string {
  return `${date}-${difficulty}`;
}

/** Whether drawing a day's puzzles would make one with this id. */
export function wouldDraw({ date }: CalendarDay, id: string): boolean {
  return DIFFICULTIES.some((difficulty) => newId(date, difficulty) === id);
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
      id: newId(date, difficulty),
      edition: MAIN,
      date,
      week: isoWeek(date),
      difficulty,
      seed,
      solution: toLetters(reversed(walk)),
      tiles: JSON.stringify(board.tiles),
      par,
      endsAt,
      closesAt: endsAt + GRACE,
      contest: null,
    };
  }
}

export function drawDay(runtime: Runtime, day: CalendarDay): NewPuzzle[] {
  return DIFFICULTIES.map((difficulty) => drawPuzzle(runtime, day, difficulty));
}

/** An edition's one puzzle of a day. Its levels are graded, since a walk of 90 moves hardly stirs a large board. */
export function drawForEdition(
  runtime: Runtime,
  { date, endsAt }: CalendarDay,
  {
    edition,
    width,
    height,
    difficulty,
    contest,
  }: Size & { edition: string; difficulty: Difficulty; contest: Contest | null },
): NewPuzzle {
  const seed = randomCode(runtime, SEED_LENGTH);
  const board = scramble({ seed, width, height, difficulty, kind: 'graded' });
  return {
    ...{ id: `${edition}-${date}`, edition, date, week: isoWeek(date), endsAt, closesAt: endsAt + GRACE },
    ...{ width, height, difficulty, seed, solution: '', tiles: JSON.stringify(board.tiles) },
    par: parOfSize(board, difficulty),
    contest: contest && JSON.stringify(contest),
  };
}

export async function newContest(runtime: Runtime, timeLimitSeconds: number): Promise<Contest> {
  const drawSecret = randomCode(runtime, DRAW_SECRET_LENGTH);
  return { timeLimitSeconds, drawSecret, drawHash: await sha256Hex(drawSecret) };
}
