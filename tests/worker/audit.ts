// Runs around every Worker test. It sees each statement that the product sends, from Durable Objects too,
// and fails the test if one breaks a limit of the deployed D1 or scans a table.
import { env } from 'cloudflare:workers';
import { AsyncLocalStorage } from 'node:async_hooks';
import { afterEach, expect } from 'vitest';
import { Database } from '../../worker/db/database.ts';
import { GameClock, RaceRoom, Solver } from '../../worker/index.ts';
import { breachesOf, MAX_QUERIES } from '../support/metered-d1.ts';
import { scansOf } from '../support/query-plans.ts';

const seen = new Set();
const unexplained = [];
const faults = [];

// The world counts the queries of a request. Those of a Durable Object's events are counted here.
const event = new AsyncLocalStorage();
for (const [{ name, prototype }, handler] of [
  [GameClock, 'alarm'],
  [Solver, 'alarm'],
  [RaceRoom, 'alarm'],
  [RaceRoom, 'webSocketMessage'],
]) {
  const handle = prototype[handler];
  prototype[handler] = function (...call) {
    return event.run({ name: `${name}.${handler}`, queries: 0 }, () => handle.apply(this, call));
  };
}

const { batch } = Database.prototype;
Database.prototype.batch = function (queries) {
  const current = event.getStore();
  for (const query of queries) {
    if (current && ++current.queries === MAX_QUERIES + 1) faults.push(`too many queries in ${current.name}`);
    faults.push(...breachesOf(query).map((breach) => `${breach}: ${query.sql}`));
    if (!seen.has(query.sql)) unexplained.push(query);
    seen.add(query.sql);
  }
  return batch.call(this, queries);
};

/** What has been found since the last call. */
export async function takeFaults() {
  for (const query of unexplained.splice(0)) {
    faults.push(...(await scansOf(env.DB, query)).map((scan) => `${scan}: ${query.sql}`));
  }
  return faults.splice(0);
}

afterEach(async () => expect(await takeFaults()).toEqual([]));
