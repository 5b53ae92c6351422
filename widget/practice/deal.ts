import { getDailyPuzzle } from '../../shared/client/calls/daily.ts';
import type { Connection } from '../../shared/client/connection.ts';
import type { ApiError } from '../../shared/client/error.ts';
import { type Board, isSolvable, isSolved, type Size, solvedBoard } from '../../shared/engine/board.ts';
import { parseBoard } from '../../shared/engine/board-text.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { NOTATIONS } from '../../shared/engine/notation.ts';
import { replay } from '../../shared/engine/replay.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import { shuffle } from '../../shared/engine/shuffle.ts';
import type { practice } from '../strings/en/practice.ts';

export const LEVELS = [...DIFFICULTIES, 'random'] as const;
export type Level = (typeof LEVELS)[number];

/** A board to practise on, and where it came from. A pasted one has neither level nor date. */
export interface Deal {
  board: Board;
  level?: Level;
  date?: string;
}

/** Why no board could be dealt: a string's key, and the engine's own words if it has any. */
export class NoDeal extends Error {
  constructor(
    readonly reason: keyof typeof practice,
    detail: string = '',
  ) {
    super(detail);
  }
}

export function drawBoard(
  size: Size,
  level: Level,
  seed: string = crypto.getRandomValues(new Uint32Array(4)).join(),
): Deal {
  const { width, height } = size;
  return {
    level,
    board: level === 'random' ? shuffle(seed, size) : scramble({ seed, width, height, difficulty: level }),
  };
}

function readBoard(text: string, size: Size): Board {
  const board = parseBoard(text);
  const sized = board.ok ? board : parseBoard(text, size);
  if (sized.ok) return sized.value;
  // From the solved board, the first move is legal in one notation only.
  const walks = NOTATIONS.map((notation) => replay(solvedBoard(size), text, notation));
  for (const walk of walks) if (walk.ok && text.trim()) return walk.value.board;
  const faults = walks.flatMap((walk) => (walk.ok ? [] : walk.error));
  const furthest = faults.sort((a, b) => (b.moveNumber ?? 0) - (a.moveNumber ?? 0))[0];
  const meant = furthest?.moveNumber && /[udlr←-↓]/i.test(text) ? furthest : !board.ok && board.error;
  throw new NoDeal('badScramble', meant ? meant.detail : '');
}

/** A board in any form that `parseBoard` reads, or moves that scramble a solved board of `size`. */
export function pasteBoard(text: string, size: Size): Deal {
  const board = readBoard(text, size);
  if (!isSolvable(board)) throw new NoDeal('unsolvable');
  if (isSolved(board)) throw new NoDeal('alreadySolved');
  return { board };
}

export async function loadDaily(server: Connection, date: string, level: Level): Promise<Deal> {
  const difficulty = level === 'random' ? 'normal' : level;
  const puzzle = await getDailyPuzzle(server, { date, difficulty }).catch((error: ApiError) => {
    throw error.temporary ? error : new NoDeal('noSuchDaily');
  });
  if (!puzzle.closed) throw new NoDeal('notPastYet');
  const { width, height, tiles } = puzzle;
  return { board: { width, height, tiles }, level: difficulty, date: puzzle.date };
}
