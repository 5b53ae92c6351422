// The practice games in progress. Opening another board sets a game aside, and does not end it.
import type { Board } from '../../shared/engine/board.ts';
import { Game } from '../../shared/engine/game.ts';
import type { BrowserStorage } from '../store/storage.ts';
import { readChoice } from '../tags/attributes.ts';
import { type Deal, isSameBoard, LEVELS } from './deal.ts';
import { markHelped } from './helped-boards.ts';

const LATEST = 'practice:game';
const EARLIER = 'practice:earlier-games';
/** Beside the latest. Beyond these, the oldest is dropped. */
const MAX_EARLIER = 9;

export interface SavedGame {
  /** Of the attributes under which it was begun. */
  signature: string;
  deal: Deal;
  game: Game;
  /** Only in a game that release 1.1 or earlier saved. */
  assisted?: true;
}

function restore(stored: Partial<SavedGame> | undefined): SavedGame[] {
  const game = Game.restore(stored?.game);
  if (!stored || game?.state !== 'playing') return [];
  const { level, date, seed, kind, daily } = stored.deal ?? {};
  const deal: Deal = {
    board: game.scramble,
    level: readChoice(level, LEVELS),
    date: Date.parse(date ?? '') ? date : undefined,
    ...(typeof seed === 'string' && { seed, kind: kind === 'graded' ? kind : 'walk' }),
    ...(typeof daily?.id === 'string' && { daily }),
  };
  return [{ signature: String(stored.signature), deal, game, ...(stored.assisted && { assisted: true }) }];
}

/** The most recently played first. */
export function loadGames(storage: BrowserStorage): SavedGame[] {
  const { games } = storage.get<{ games: SavedGame[] }>(EARLIER);
  return [storage.get<SavedGame>(LATEST), ...(Array.isArray(games) ? games : [])].flatMap(restore);
}

/** Earlier releases noted help in the saved game, which is forgotten when the game ends. */
export function migrateHelp(storage: BrowserStorage): void {
  for (const { deal, assisted } of loadGames(storage)) if (assisted) markHelped(storage, deal.board);
}

function gamesOtherThan(storage: BrowserStorage, board: Board): SavedGame[] {
  return loadGames(storage).filter(({ deal }) => !isSameBoard(deal.board, board));
}

/** Keeps a game that is being played, and forgets one that is over. */
export function saveGame(storage: BrowserStorage, saved: SavedGame): void {
  const { board } = saved.deal;
  const isPlaying = saved.game.state === 'playing';
  // Most saves are one more move of the latest game, and need not read the others.
  if (isPlaying && `${storage.get<SavedGame>(LATEST).deal?.board?.tiles}` === `${board.tiles}`) {
    storage.set(LATEST, saved);
    return;
  }
  const [latest, ...earlier] = [...(isPlaying ? [saved] : []), ...gamesOtherThan(storage, board)];
  if (latest) storage.set(LATEST, latest);
  else storage.remove(LATEST);
  if (earlier.length > 0) storage.set(EARLIER, { games: earlier.slice(0, MAX_EARLIER) });
  else storage.remove(EARLIER);
}
