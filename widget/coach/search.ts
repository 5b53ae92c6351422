import { Task, TaskStatus } from '@lit/task';
import type { Board } from '../../shared/engine/board.ts';
import { type Solution, solveAsync } from '../../shared/solver/solve.ts';

/** Some seconds on a phone. Nearly every 4×4 board needs far less. */
export const MAX_NODES = 100_000_000;

/** In slices on the page's own thread, as a host's policy may forbid a Web Worker. */
export async function solveWithinBudget(board: Board, signal: AbortSignal): Promise<Solution> {
  const found = await solveAsync(board, { maxNodes: MAX_NODES, signal });
  if (!found.ok) throw new RangeError(found.error.detail);
  return found.value;
}

/** A task that stops when its element leaves the page, and starts again if the element comes back. */
export class Search<Args extends readonly unknown[], Value> extends Task<Args, Value> {
  private wasStopped = false;

  hostDisconnected(): void {
    this.wasStopped = this.status === TaskStatus.PENDING;
    this.abort();
  }

  hostConnected(): void {
    if (this.wasStopped) this.run();
  }
}
