// What the browser keeps of the daily puzzles: for each difficulty a game and a receipt, and the solves still to be sent.

import type { Delivery, UnsentSolve } from '../../shared/client/submission.ts';
import type { TodaysPuzzle } from '../../shared/contract/today.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { Game, type SavedGame } from '../../shared/engine/game.ts';
import { now } from '../core/now.ts';
import type { BrowserStorage } from './storage.ts';

/** A request times out sooner, so no slow answer can move the server's clock against ours by this much. */
export const MAX_JOURNEY_MS = 20_000;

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
  /** The player's fewest moves on this puzzle before this solve. */
  bestBefore?: number | undefined;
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
export function loadPlay(
  storage: BrowserStorage,
  difficulty: Difficulty,
  clockOffset?: number,
): Play | undefined {
  const play = storage.get<Omit<Play, 'game'> & { game: SavedGame }>(`game:${difficulty}`);
  const { puzzle, game: saved } = play;
  const drift = Number(play.clockOffset) - Number(clockOffset);
  const jump = Math.abs(drift) > MAX_JOURNEY_MS ? drift : 0;
  if (jump && saved?.startedAt) saved.startedAt += jump;
  if (jump && saved?.finishedAt) saved.finishedAt += jump;
  const game = latest && latest.text === JSON.stringify(saved) ? latest.game : Game.restore(saved);
  const isWhole =
    typeof puzzle?.id === 'string' &&
    puzzle.difficulty === difficulty &&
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

export function savePlay(
  storage: BrowserStorage,
  { puzzle, game, tries, unconfirmedStart, helped, clockOffset }: Play,
): void {
  latest = { text: JSON.stringify(game), game };
  storage.set(`game:${puzzle.difficulty}`, { puzzle, game, tries, unconfirmedStart, helped, clockOffset });
}

export function removePlay(storage: BrowserStorage, difficulty: Difficulty): void {
  storage.remove(`game:${difficulty}`);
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

export function saveUnsentSolve(storage: BrowserStorage, solve: Solve): void {
  storage.set(`solve:${now()}:${solve.puzzleId}`, solve);
}

/** For a change of player. Finished games were the last player's. A game in progress or an unsent solve goes to the next. */
export function removeFinishedPlays(storage: BrowserStorage): void {
  const unsent = loadUnsentSolves(storage).map(([, { difficulty }]) => difficulty);
  storage.remove('result:archive');
  for (const difficulty of DIFFICULTIES) {
    storage.remove(`result:${difficulty}`);
    const isPlaying = loadPlay(storage, difficulty)?.game.state === 'playing';
    if (!isPlaying && !unsent.includes(difficulty)) removePlay(storage, difficulty);
  }
}
