import { getToday } from '../../shared/client/calls/daily.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { loadPlay } from '../store/plays.ts';
import type { Store } from '../store/store.ts';
import type { Deal } from './deal.ts';

/** Only a puzzle of the archive, or a pasted 4×4 board, can be a daily puzzle that is still open: their seeds are secret. */
export function mayBeOpenDaily({ board, level, daily }: Deal): boolean {
  return !!daily || (!level && board.width === 4 && board.height === 4);
}

/** Goes by today's puzzles, and with no server by those that this browser has played. */
export async function isOpenDaily(store: Store, { board, daily }: Deal): Promise<boolean> {
  const today = await getToday({ api: store.api, timeoutMs: 4000 }).catch(() => undefined);
  if (daily) return (today ? Date.parse(today.now) : store.now()) < Date.parse(daily.closesAt);
  const played = DIFFICULTIES.map((difficulty) => loadPlay(store.storage, difficulty)?.puzzle).filter(
    (puzzle) => puzzle && Date.parse(puzzle.closesAt) > store.now(),
  );
  return [...(today?.puzzles ?? []), ...played].some((puzzle) => `${puzzle?.tiles}` === `${board.tiles}`);
}
