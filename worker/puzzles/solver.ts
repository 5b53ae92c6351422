import { DurableObject } from 'cloudflare:workers';
import { toLetters } from '../../shared/engine/move.ts';
import { solveAsync } from '../../shared/solver/index.ts';
import { type Env, systemRuntime } from '../core/services.ts';
import { Database } from '../db/database.ts';
import { nextUnsearched, updateShortest } from './queries.ts';

/** Well within an alarm's 30 s of CPU, and hundreds of times what a usual daily board needs. */
const MAX_NODES = 200_000_000;

/** Finds the shortest solutions of the daily puzzles. A request has 10 ms of CPU, and an object's alarm 30 s. */
export class Solver extends DurableObject<Env> {
  async wake(): Promise<void> {
    await this.ctx.storage.setAlarm(systemRuntime.now());
  }

  /** One puzzle at a time. If it throws, the runtime rings it again. */
  override async alarm(): Promise<void> {
    const db = new Database(this.env.DB, systemRuntime);
    const puzzle = await db.first(nextUnsearched({}));
    if (!puzzle) return;
    // In slices: under `npm start` the object shares one thread with every request.
    const found = await solveAsync(puzzle, { maxNodes: MAX_NODES });
    const shortest = found.ok && found.value.optimal ? toLetters(found.value.moves) : null;
    await db.all(updateShortest({ id: puzzle.id, seed: puzzle.seed, shortest }));
    await this.wake();
  }
}
