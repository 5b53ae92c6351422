import { getDailyPuzzle } from '../../shared/client/calls/daily.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import type { Server } from '../core/server.ts';
import { loadPlay } from '../daily/saved.ts';
import type { Deal } from './deal.ts';

/** Only a pasted 4×4 board can be a daily puzzle that is still open: their seeds are secret. */
export function mayBeOpenDaily({ board, level }: Deal): boolean {
  return !level && board.width === 4 && board.height === 4;
}

/** Goes by today's puzzles, and with no server by those that this browser has played. */
export async function isOpenDaily(server: Server, { board }: Deal): Promise<boolean> {
  const fetched = await Promise.all(
    DIFFICULTIES.map((difficulty) =>
      getDailyPuzzle({ api: server.api, timeoutMs: 4000 }, { difficulty }).catch(() => undefined),
    ),
  );
  const played = DIFFICULTIES.map((difficulty) => loadPlay(server.store, difficulty)?.puzzle).filter(
    (puzzle) => puzzle && Date.parse(puzzle.closesAt) > server.now(),
  );
  return [...fetched, ...played].some((puzzle) => `${puzzle?.tiles}` === `${board.tiles}`);
}
