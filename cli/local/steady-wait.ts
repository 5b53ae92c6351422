let steadied = false;

/**
 * Miniflare's synchronous calls, such as a database's `prepare`, take any wake-up for their answer. On a busy
 * machine the previous call's can come late, and every call then fails (workers-sdk #15552; the mend is
 * newer than the last version for Node 20). So a wait with no time limit here goes on until the value has changed.
 */
export function steadyWait(): void {
  if (steadied) return;
  steadied = true;
  const { wait } = Atomics;
  Atomics.wait = ((cells: Int32Array, at: number, value: number, timeout?: number) => {
    for (;;) {
      const outcome = wait(cells, at, value, timeout);
      if (outcome !== 'ok' || timeout !== undefined || Atomics.load(cells, at) !== value) return outcome;
    }
  }) as typeof wait;
}
