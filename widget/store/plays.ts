// What the browser keeps of the daily puzzles: the games, their receipts, and the solves still to be sent.

import type { Delivery, UnsentSolve } from '../../shared/client/submission.ts';
import type { TodaysPuzzle } from '../../shared/contract/today.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { Game, type SavedGame } from '../../shared/engine/game.ts';
import { now } from '../core/now.ts';
import type { BrowserStorage } from './storage.ts';

/** No slow answer can shift the server's clock against ours by more, as requests time out sooner. Beyond it, a clock was set. */
export const MAX_CLOCK_SHIFT_MS = 20_000;

/** Where a game is kept. Each main puzzle has a slot. An edition has one, as its level may change from day to day. */
export type Slot = (typeof SLOTS)[number];
export const SLOTS = [...DIFFICULTIES, 'edition'] as const;

export function slotOf({ edition, difficulty }: TodaysPuzzle): Slot {
  return edition ? 'edition' : difficulty;
}

export interface Play {
  puzzle: TodaysPuzzle;
  game: Game;
  /** How often Start was pressed for this puzzle. */
  tries: number;
  /** When Start was first pressed, on the widget's clock, for as long as the server has not confirmed it. */
  unconfirmedStart?: number | undefined;
  /** The coach has helped in this try, so it will not be ranked. */
  helped?: boolean | undefined;
  /** How far the server's clock was ahead of the one that its instants are on. */
  clockOffset?: number | undefined;
}

export interface Solve extends UnsentSolve {
  /** Where its receipt is kept. A past puzzle's must not replace that of today's. */
  difficulty: Difficulty | 'archive';
  /** The player's records before this solve, to tell which of them it breaks. */
  before?: { bests: Partial<Record<Difficulty, number>>; rating: number | null | undefined };
  /** A first attempt to send it failed. */
  waited?: boolean;
}

/** What the server answered to a solve: a score, a finish, or the code of a refusal. Its ranks soon go out of date. */
export interface Receipt extends Solve, Delivery {
  refusal?: string;
}

/** The game that was saved last, and its stored form. A move reads it several times, and restoring replays it all. */
let latest: { text: string; game: Game } | undefined;

/**
 * With the server's present `clockOffset`, it mends what no page could see: a device's clock that was set while
 * the page was hidden or closed.
 */
export function loadPlay(storage: BrowserStorage, slot: Slot, clockOffset?: number): Play | undefined {
  const play = storage.get<Omit<Play, 'game'> & { game: SavedGame }>(`game:${slot}`);
  const { puzzle, game: saved } = play;
  const drift = Number(play.clockOffset) - Number(clockOffset);
  const jump = Math.abs(drift) > MAX_CLOCK_SHIFT_MS ? drift : 0;
  if (jump && saved?.startedAt) saved.startedAt += jump;
  if (jump && saved?.finishedAt) saved.finishedAt += jump;
  const game = latest && latest.text === JSON.stringify(saved) ? latest.game : Game.restore(saved);
  const isWhole =
    typeof puzzle?.id === 'string' &&
    DIFFICULTIES.includes(puzzle.difficulty) &&
    slotOf(puzzle) === slot &&
    [puzzle.date, puzzle.endsAt].every((text) => typeof text === 'string' && Date.parse(text));
  if (!game || !isWhole) return undefined;
  return {
    puzzle,
    game,
    tries: Number(play.tries) || 0,
    unconfirmedStart: Number(play.unconfirmedStart) + jump || undefined,
    helped: play.helped,
    clockOffset: jump ? clockOffset : play.clockOffset,
  };
}

export function savePlay(storage: BrowserStorage, play: Play): void {
  const { puzzle, game, tries, unconfirmedStart, helped, clockOffset } = play;
  latest = { text: JSON.stringify(game), game };
  storage.set(`game:${slotOf(puzzle)}`, { puzzle, game, tries, unconfirmedStart, helped, clockOffset });
}

export function loadReceipt(
  storage: BrowserStorage,
  { id, difficulty }: { id: string; difficulty: Solve['difficulty'] },
): Receipt | undefined {
  const receipt = storage.get<Receipt>(`result:${difficulty}`);
  return receipt.puzzleId === id && (receipt.refusal || receipt.finish || receipt.score?.best)
    ? (receipt as Receipt)
    : undefined;
}

export function saveReceipt(storage: BrowserStorage, receipt: Receipt): void {
  storage.set(`result:${receipt.difficulty}`, receipt);
}

/** Oldest first, each with its key in storage. */
export function loadUnsentSolves(storage: BrowserStorage): [key: string, solve: Partial<Solve>][] {
  return storage.keys('solve:').map((key) => [key, storage.get<Solve>(key)]);
}

/** The oldest solve of a puzzle that still waits, or the one with these moves. */
export function findUnsentSolve(
  storage: BrowserStorage,
  puzzleId: string,
  moves?: string,
): Partial<Solve> | undefined {
  return loadUnsentSolves(storage).find(
    ([, solve]) => solve.puzzleId === puzzleId && (!moves || solve.moves === moves),
  )?.[1];
}

export function saveUnsentSolve(storage: BrowserStorage, solve: Solve): void {
  storage.set(`solve:${now()}:${solve.puzzleId}`, solve);
}

/** The parts of storage that belong to the browser's own player: the main puzzles, and each edition without a host token. */
export function ownScopes({ root }: BrowserStorage): BrowserStorage[] {
  const scopes = root.keys('edition:').map((key) => /^edition:[^:]+:player:/.exec(key)?.[0] ?? '');
  return [...new Set(['', ...scopes])].map((scope) => root.within(scope));
}

/** For a change of player. Results were the last player's. A game stays while it is in progress or its solve waits. */
export function removeResults(storage: BrowserStorage): void {
  const unsent = loadUnsentSolves(storage).map(([, { puzzleId }]) => puzzleId);
  for (const key of ['today', ...storage.keys('result:'), ...storage.keys('game:')]) {
    const { puzzle, game } = storage.get<Play>(key);
    if (Game.restore(game)?.state !== 'playing' && !(puzzle && unsent.includes(puzzle.id)))
      storage.remove(key);
  }
}
