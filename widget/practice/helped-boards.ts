// The boards on which the player has had help. Help belongs to the board, so it outlasts the game, the tab and a reload.
import type { Board } from '../../shared/engine/board.ts';
import { makeBoard } from '../../shared/engine/board-text.ts';
import type { BrowserStorage } from '../store/storage.ts';

const KEY = 'practice:helped';
/** Beyond these, the oldest is forgotten. As many 4×4 boards take 40 KB. */
const MAX_HELPED_BOARDS = 1000;

function helpedBoards(storage: BrowserStorage): string[] {
  const { boards } = storage.get<{ boards: string[] }>(KEY);
  return Array.isArray(boards) ? boards : [];
}

export function wasHelped(storage: BrowserStorage, board: Board): boolean {
  return helpedBoards(storage).includes(makeBoard(board));
}

export function markHelped(storage: BrowserStorage, board: Board): void {
  if (wasHelped(storage, board)) return;
  storage.set(KEY, { boards: [makeBoard(board), ...helpedBoards(storage)].slice(0, MAX_HELPED_BOARDS) });
}
