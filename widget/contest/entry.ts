// What the browser keeps of the contest that the player started last. `GET /today` forgets it once it is over.
import type { BrowserStorage } from '../store/storage.ts';

export interface ContestEntry {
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

export function saveEntry(storage: BrowserStorage, entry: ContestEntry): void {
  storage.set('contest', entry);
}
