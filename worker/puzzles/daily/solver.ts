import { DurableObject } from 'cloudflare:workers';
import type { Board } from '../../../shared/engine/board.ts';
import { toLetters } from '../../../shared/engine/move.ts';
import { solveAsync } from '../../../shared/solver/index.ts';
import { AlarmClock } from '../../platform/alarm-clock.ts';
import { Database } from '../../platform/db/database.ts';
import { systemRuntime } from '../../platform/runtime.ts';
import type { Env } from '../../platform/services.ts';
import { nextUnsearched, updateShortest } from './queries.ts';

/** Well within an alarm's 30 s of CPU, and hundreds of times what a usual daily board needs. */
const MAX_NODES = 200_000_000;

/** In slices: under `npm start` the object shares one thread with every request. */
async function search(board: Board): Promise<{ found: string; shortest: string | null }> {
  const result = await solveAsync(board, { maxNodes: MAX_NODES });
  const found = result.ok ? toLetters(result.value.moves) : '';
  return { found, shortest: result.ok && result.value.optimal ? found : null };
}

/** Finds shortest solutions. A request has 10 ms of CPU, and an object 30 s. */
export class Solver extends DurableObject<Env> {
  private readonly alarmClock = new AlarmClock(this.ctx.storage);

  /** The fewest moves that solve a board, or null if the budget runs out. */
  async measure(board: Board): Promise<number | null> {
    return (await search(board)).shortest?.length ?? null;
  }

  /** Sets it to work on the daily puzzles. */
  async wake(): Promise<void> {
    await this.alarmClock.ringBy(systemRuntime.now());
  }

  /** One puzzle at a time. If it throws, the runtime retries it. */
  override async alarm(): Promise<void> {
    const db = new Database(this.env.DB, systemRuntime);
    const puzzle = await db.first(nextUnsearched({}));
    if (!puzzle) return;
    await db.all(updateShortest({ id: puzzle.id, seed: puzzle.seed, ...(await search(puzzle)) }));
    await this.wake();
  }
}
