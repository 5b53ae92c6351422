import { makeBoard } from '../../shared/engine/board-text.ts';
import type { BrowserStorage } from '../store/storage.ts';
import type { Deal } from './deal.ts';

const AVERAGE_OF = 5;
/** Records are kept for this many boards that were given rather than drawn. The least recently solved makes way. */
const MAX_GIVEN = 100;
const GIVEN = 'practice:records:given';

interface Result {
  moveCount: number;
  timeMs: number;
}

interface Stored {
  /** For a board that was given rather than drawn, which one. */
  board: string | undefined;
  /** The latest given board holds the records of the earlier ones. */
  earlier?: Stored[];
  best: Result;
  recent: Result[];
}

export interface Records {
  best: Result | undefined;
  /** Once there are five. */
  average: Result | undefined;
}

const isResult = (result?: Partial<Result>): result is Result =>
  [result?.moveCount, result?.timeMs].every(Number.isFinite);

function givenRecords(storage: BrowserStorage): Partial<Stored>[] {
  const { earlier, ...latest } = storage.get<Stored>(GIVEN);
  return [latest, ...(Array.isArray(earlier) ? earlier : [])].filter((one) => one?.board);
}

function read(
  storage: BrowserStorage,
  { board, level, date }: Deal,
): Partial<Stored> & { key: string; recent: Result[] } {
  const given = level && !date ? undefined : makeBoard(board);
  const key = given ? GIVEN : `practice:records:${board.width}x${board.height}:${level}`;
  const stored = given ? givenRecords(storage).find((one) => one.board === given) : storage.get<Stored>(key);
  const { best, recent } = stored ?? {};
  return {
    key,
    board: given,
    best: isResult(best) ? best : undefined,
    recent: Array.isArray(recent) ? recent.filter(isResult) : [],
  };
}

/** The records for boards of this size and level. */
export function recordsFor(storage: BrowserStorage, deal: Deal): Records {
  const { best, recent } = read(storage, deal);
  const mean = (figure: keyof Result): number =>
    recent.reduce((sum, result) => sum + result[figure], 0) / recent.length;
  return {
    best,
    average:
      recent.length < AVERAGE_OF ? undefined : { moveCount: mean('moveCount'), timeMs: mean('timeMs') },
  };
}

/** Gives true if the solve beats an earlier best, in moves or in time. */
export function addRecord(storage: BrowserStorage, deal: Deal, result: Result): boolean {
  const { key, board, best = result, recent } = read(storage, deal);
  const others = givenRecords(storage).filter((one) => one.board !== board) as Stored[];
  storage.set(key, {
    board,
    ...(board && { earlier: others.slice(0, MAX_GIVEN - 1) }),
    best: {
      moveCount: Math.min(best.moveCount, result.moveCount),
      timeMs: Math.min(best.timeMs, result.timeMs),
    },
    recent: [...recent, result].slice(-AVERAGE_OF),
  } satisfies Stored);
  return result.moveCount < best.moveCount || result.timeMs < best.timeMs;
}
