// Runs around every Worker test. It sees each statement that the product sends, from Durable Objects too,
// and fails the test if one breaks a limit of the deployed D1 or scans a table.
import { env } from 'cloudflare:workers';
import { afterEach, expect } from 'vitest';
import { Database } from '../../worker/db/database.ts';
import { breachesOf } from '../support/metered-d1.ts';
import { scansOf } from '../support/query-plans.ts';

const seen = new Set();
const unexplained = [];
const faults = [];

const { batch } = Database.prototype;
Database.prototype.batch = function (queries) {
  for (const query of queries) {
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
