// The games on past puzzles. Opening another puzzle sets a game aside, and does not end it.
import { Game, type SavedGame } from '../../shared/engine/game.ts';
import { listOf } from '../store/lists.ts';
import type { BrowserStorage } from '../store/storage.ts';

const KEY = 'past-games';
/** Beyond these, the one that was played longest ago is dropped. */
const MAX_GAMES = 10;

interface PastGame {
  puzzleId: string;
  game: SavedGame;
}

function loadAll(storage: BrowserStorage): (PastGame | null)[] {
  return listOf(storage.get<{ games: PastGame[] }>(KEY).games);
}

export function loadPastGame(storage: BrowserStorage, puzzleId: string): Game | undefined {
  return Game.restore(loadAll(storage).find((past) => past?.puzzleId === puzzleId)?.game);
}

export function savePastGame(storage: BrowserStorage, puzzleId: string, game: Game): void {
  const others = loadAll(storage).filter((past) => past?.puzzleId !== puzzleId);
  storage.set(KEY, { games: [{ puzzleId, game }, ...others].slice(0, MAX_GAMES) });
}
