// Entering a contest, and what the browser keeps of it. `GET /today` forgets a contest once it is over.

import { startPuzzle } from '../../shared/client/calls/daily.ts';
import type { TodaysPuzzle } from '../../shared/contract/today.ts';
import { checkBoard } from '../../shared/engine/board.ts';
import { Game } from '../../shared/engine/game.ts';
import { now } from '../core/now.ts';
import { loadPlay, savePlay } from '../store/plays.ts';
import { withPlayer } from '../store/snapshot.ts';
import type { BrowserStorage } from '../store/storage.ts';
import type { Store } from '../store/store.ts';

interface ContestEntry {
  puzzleId: string;
  date: string;
  /** By the server's clock. */
  deadline: string;
}

export function loadEntry(storage: BrowserStorage): ContestEntry | undefined {
  const { puzzleId, date = '', deadline = '' } = storage.get<ContestEntry>('contest');
  const isWhole = typeof puzzleId === 'string' && Date.parse(date) && Date.parse(deadline);
  return isWhole ? { puzzleId, date, deadline } : undefined;
}

function saveEntry(storage: BrowserStorage, entry: ContestEntry): void {
  storage.set('contest', entry);
}

interface Started {
  tiles: number[];
  startedAt: string;
  deadline: string;
}

/** A player who started on another device, or whose reply was lost, has the tiles from `GET /today`. */
export function findStarted(
  { today: { snapshot } }: Store,
  { id, tiles }: TodaysPuzzle,
): Started | undefined {
  const { start, yesterdaysContest } = snapshot?.player ?? {};
  const isYesterdays = yesterdaysContest?.puzzle?.id === id;
  const clock = snapshot?.puzzles[0]?.id === id ? start : isYesterdays ? yesterdaysContest : undefined;
  return tiles && clock && { tiles, startedAt: clock.startedAt, deadline: clock.deadline };
}

/** Yesterday's contest, if the player's clock still runs and this device has not taken it up. */
export function findLeftRunning(store: Store): TodaysPuzzle | undefined {
  const { puzzle, deadline = '' } = store.today.snapshot?.player?.yesterdaysContest ?? {};
  // The snapshot may have come from storage, which may be corrupt.
  if (!Array.isArray(puzzle?.tiles) || !checkBoard(puzzle).ok) return undefined;
  const isHere = loadEntry(store.storage)?.puzzleId === puzzle.id;
  return !isHere && Date.parse(deadline) > store.now() ? puzzle : undefined;
}

async function requestStart(store: Store, puzzle: TodaysPuzzle): Promise<Started> {
  const { tiles, startedAt, deadline, now: serverTime } = await store.call(startPuzzle, puzzle.id);
  if (!tiles || !deadline || !checkBoard({ ...puzzle, tiles }).ok)
    throw new TypeError('The answer is not the start of a contest.');
  store.today.applyWrite((snapshot) => {
    const clockOffset = Date.parse(serverTime) - now();
    // The day may have turned while the request was under way.
    if (snapshot.puzzles[0]?.id !== puzzle.id) return snapshot;
    const puzzles = [{ ...puzzle, tiles }];
    return { ...withPlayer(snapshot, { start: { startedAt, deadline } }), puzzles, clockOffset };
  });
  return { tiles, startedAt, deadline };
}

/** Gets the tiles, and saves a game whose clock began when the server's did. It is harmless to repeat. */
export async function startContest(store: Store, puzzle: TodaysPuzzle): Promise<void> {
  const { tiles, startedAt, deadline } = findStarted(store, puzzle) ?? (await requestStart(store, puzzle));
  saveEntry(store.storage, { puzzleId: puzzle.id, date: puzzle.date, deadline });
  // Another tab may have begun to play while the request was under way.
  const saved = loadPlay(store.storage, 'edition');
  if (saved?.puzzle.id === puzzle.id && `${saved.game.scramble.tiles}` === `${tiles}`) return;
  const game = new Game({ ...puzzle, tiles });
  game.start(store.localTime(startedAt));
  savePlay(store.storage, {
    puzzle: { ...puzzle, tiles },
    game,
    tries: 1,
    clockOffset: store.today.clockOffset,
  });
}
