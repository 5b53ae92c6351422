// The practice games in progress. Opening another board sets a game aside, and does not end it.

import { Game } from '../../shared/engine/game.ts';
import type { BrowserStorage } from '../store/storage.ts';
import { readChoice } from '../tags/attributes.ts';
import { type Deal, isSameBoard, LEVELS } from './deal.ts';
import { addRecords, listOf, markHelped, type Records } from './records.ts';

const KEY = 'practice:games';
/** Beyond these, the oldest is dropped. */
const MAX_GAMES = 10;

export interface SavedGame {
  /** Of the attributes under which it was begun. */
  signature: string;
  deal: Deal;
  game: Game;
}

function restore(stored: Partial<SavedGame>): SavedGame[] {
  const game = Game.restore(stored.game);
  if (game?.state !== 'playing') return [];
  const { level, date, seed, kind, daily } = stored.deal ?? {};
  const deal: Deal = {
    board: game.scramble,
    level: readChoice(level, LEVELS),
    date: Date.parse(date ?? '') ? date : undefined,
    ...(typeof seed === 'string' && { seed, kind: kind === 'graded' ? kind : 'walk' }),
    ...(typeof daily?.id === 'string' && { daily }),
  };
  return [{ signature: String(stored.signature), deal, game }];
}

/** The most recently played first. */
export function loadGames(storage: BrowserStorage): SavedGame[] {
  return listOf<SavedGame>(storage.get(KEY)).flatMap(restore);
}

/** Keeps a game that is being played, and forgets one that is over. The others are not restored, which would slow each move. */
export function saveGame(storage: BrowserStorage, saved: SavedGame): void {
  const others = listOf<Partial<SavedGame>>(storage.get(KEY)).filter(
    ({ deal }) => deal?.board && !isSameBoard(deal.board, saved.deal.board),
  );
  storage.set(KEY, (saved.game.state === 'playing' ? [saved, ...others] : others).slice(0, MAX_GAMES));
}

/**
 * Releases 1.0 and 1.1 kept the latest game apart from the others, noted help in the game, and had a key for
 * each kind of record. A key is removed before its contents are written, so that full storage has room for them.
 */
export function migrate(storage: BrowserStorage): void {
  const take = <Fields>(key: string): Partial<Fields> => {
    const fields = storage.get<Fields>(key);
    if (storage.keys(key).includes(key)) storage.remove(key);
    return fields;
  };
  type OldGame = SavedGame & { assisted: boolean };
  const earlierGames = listOf<OldGame>(take<{ games: unknown }>('practice:earlier-games').games);
  for (const old of [take<OldGame>('practice:game'), ...earlierGames].reverse()) {
    const [saved] = restore(old);
    if (saved) saveGame(storage, saved);
    if (saved && old.assisted) markHelped(storage, saved.deal.board);
  }
  type OldRecords = Records & { board: string; earlier: unknown };
  for (const key of storage.keys('practice:records:')) {
    const latest = take<OldRecords>(key);
    for (const old of [latest, ...listOf<OldRecords>(latest.earlier)].reverse())
      addRecords(storage, { ...old, of: String(old.board ?? key.replace('practice:records:', '')) });
  }
}
