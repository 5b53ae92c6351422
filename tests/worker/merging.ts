import { expect } from 'vitest';
import { bothCounts } from '../support/derived-rows.ts';
import { rows } from './world.ts';

export const merge = (world, into, { token }, options?) =>
  world.call('POST', '/players/me/merge', { as: into, body: { token }, ...options });

/** Repeats the request until it is done, and gives the number of requests. `check` runs after each. */
export async function mergeFully(world, into, from, check?) {
  for (let requests = 1; ; requests++) {
    const { status, body } = await merge(world, into, from);
    expect(status, JSON.stringify(body)).toBe(200);
    await check?.();
    if (body.done) return requests;
    expect(requests, 'The merge does not end. Is a table left out?').toBeLessThan(20);
  }
}

export async function expectCountsToMatch() {
  const { stored, counted } = await bothCounts(rows);
  expect(stored).toEqual(counted);
}
