// What the daily puzzle shows for one difficulty. It is worked out from the server's word and this browser's game.
import type { Challenge } from '../../shared/contract/friends.ts';
import type { Finish, LeaguePlace } from '../../shared/contract/scores.ts';
import type { Result, TodaysPuzzle } from '../../shared/contract/today.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { findUnsentSolve, loadReceipt, type Play, type Receipt } from '../store/plays.ts';
import { resultFrom, resultOf, type Snapshot } from '../store/snapshot.ts';
import type { BrowserStorage } from '../store/storage.ts';

/** The two clocks always differ by a request's journey, which needs no excuse. */
const SAME_TIME_MS = 2000;

/** A solve that was made in this browser and is on the board. */
interface OwnSolve {
  moveCount: number;
  /** By the device's clock. */
  timeMs: number;
  /** `waiting`: an attempt to send it has failed. */
  delivery: 'sending' | 'waiting' | 'done';
  receipt: Receipt | undefined;
}

export interface Progress extends Play {
  /** The player's best on any device, with its present rank. */
  best: Result | undefined;
  /** Their unranked finish, on any device. */
  finish: Finish | undefined;
  /** Their place in the tag's league. */
  league: (LeaguePlace & { name: string }) | undefined;
  ownSolve: OwnSolve | undefined;
  /** The board is shown as solved: by `ownSolve`, or else on another device. */
  isSolved: boolean;
  /** Someone else's result on this puzzle, which the player came to beat. */
  challenge?: Challenge & { code: string };
}

/** Without an answer about this puzzle, as when offline, the last receipt is the last that the server said. */
function findBest(
  snapshot: Snapshot | undefined,
  puzzle: TodaysPuzzle,
  receipt?: Receipt,
): Result | undefined {
  const known = snapshot && resultOf(snapshot, puzzle.id);
  if (known || snapshot?.puzzles.some(({ id }) => id === puzzle.id)) return known;
  return receipt?.score && resultFrom(receipt.score);
}

function findOwnSolve(
  storage: BrowserStorage,
  { puzzle, game }: Play,
  receipt?: Receipt,
): OwnSolve | undefined {
  if (!game.solved) return undefined;
  const moves = toLetters(game.history);
  const unsent = findUnsentSolve(storage, puzzle.id, moves);
  return {
    moveCount: game.moveCount,
    timeMs: game.elapsed(0),
    delivery: unsent ? (unsent.waited ? 'waiting' : 'sending') : 'done',
    receipt: !unsent && receipt?.moves === moves ? receipt : undefined,
  };
}

/** `isSaved` is false for a game that this browser has never touched. */
export function progressOf(
  storage: BrowserStorage,
  snapshot: Snapshot | undefined,
  leagueId: string | undefined,
  play: Play,
  isSaved: boolean,
): Progress {
  const { id: puzzleId } = play.puzzle;
  const receipt = loadReceipt(storage, play.puzzle);
  const best = findBest(snapshot, play.puzzle, receipt);
  const ownSolve = findOwnSolve(storage, play, receipt);
  const isBeatenElsewhere = !!best && best.moveCount < (ownSolve?.receipt?.score?.best.moveCount ?? 0);
  const finish = snapshot?.player?.finishes.find((one) => one.puzzleId === puzzleId);
  const place = snapshot?.places.find((one) => one.id === leagueId && one.puzzleId === puzzleId);
  const name = snapshot?.leagues.find(({ id }) => id === leagueId)?.name;
  return {
    ...play,
    best,
    finish,
    league: place && name ? { ...place, name } : undefined,
    ownSolve: isBeatenElsewhere ? undefined : ownSolve,
    isSolved: !!ownSolve || (!!(best ?? finish) && !isSaved),
  };
}

/** The server's time for the solve on the board, if that is the time of this try. */
export function agreedTime({ receipt, timeMs }: OwnSolve): number | undefined {
  const serverTime = receipt?.score?.timeMs ?? Infinity;
  return Math.abs(serverTime - timeMs) < SAME_TIME_MS ? serverTime : undefined;
}

/** The ranked time is that of the first solve, so it goes with the best moves only if they are that solve's. */
export function timeOfBest({ best }: Progress): number | null {
  return best?.retried === false ? best.timeMs : null;
}
