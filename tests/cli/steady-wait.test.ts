import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { steadyWait } from '../../cli/local/steady-wait.ts';

/** Wakes the waiter with no answer, as a late signal does, and answers only after a pause. */
const ANSWERER = `const cells = require('node:worker_threads').workerData;
  while (Atomics.notify(cells, 0) === 0);
  setTimeout(() => {
    Atomics.store(cells, 0, 1);
    Atomics.notify(cells, 0);
  }, 200);`;

test('a wait outlasts a wake-up that brings no answer, and one with a time limit still ends', async () => {
  steadyWait();
  const cells = new Int32Array(new SharedArrayBuffer(4));
  expect(Atomics.wait(cells, 0, 0, 1)).toBe('timed-out');
  await once(new Worker(ANSWERER, { eval: true, workerData: cells }), 'online');
  Atomics.wait(cells, 0, 0);
  expect(Atomics.load(cells, 0)).toBe(1);
});
