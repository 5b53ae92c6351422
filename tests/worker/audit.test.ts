// The checks that stand in for the deployed D1 are themselves checked here.
import { runInDurableObject } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { expect, test, vi } from 'vitest';
import { Database } from '../../worker/platform/db/database.ts';
import { systemRuntime } from '../../worker/platform/runtime.ts';
import { breachesOf, meteredD1 } from '../support/metered-d1.ts';
import { takeFaults } from './audit.ts';
import { createWorld } from './world.ts';

test.each([
  ['select name from "players" where id = ?1', ['x'], []],
  ['select name from "players" where name = ?1', ['x'], [/^SCAN players/]],
  ['select name_key from "players" s', [], [/^SCAN s USING COVERING INDEX/]],
  ['select 1 from "starts" where puzzle_id in (select id from "puzzles")', [], [/IN-OPERATOR/]],
  ['select max(points) from "scores"', [], [/^SEARCH scores/]],
  [
    'select 1 from "players" cross join "leagues" l on l.name = players.name where players.id = ?1',
    ['x'],
    [/ l\b/],
  ],
  ['select 1 from "players" where id = ?1 and name like ?1 || ?1', ['x'], [/^a pattern/]],
  ['select "id", "id" from "players" where id = ?1', ['x'], [/^two columns named id/]],
])('the audit of %s', async (sql, values, faults) => {
  await createWorld();
  await new Database(env.DB, systemRuntime).all({ sql, values, decode: (rows) => rows });
  expect(await takeFaults()).toEqual(faults.map((fault) => expect.stringMatching(fault)));
});

test.each([
  ['100 parameters', (over) => ({ sql: 'select 1', values: Array(100 + over).fill(0) })],
  ['100 KB of SQL', (over) => ({ sql: 'é'.repeat(50_000) + ' '.repeat(over), values: [] })],
  ['a bound pattern of 50 bytes', (over) => ({ sql: 'a like ?1', values: ['é'.repeat(25 + over)] })],
  ['a written pattern of 50 bytes', (over) => ({ sql: `a GLOB '${'x'.repeat(50 + over)}'`, values: [] })],
  ['a value of 2 MB', (over) => ({ sql: 'select ?1', values: ['x'.repeat(2_000_000 + over)] })],
])('a statement may have %s, and no more', (_, make) => {
  expect([breachesOf(make(0)).length, breachesOf(make(1)).length]).toEqual([0, 1]);
});

test('an invocation may send 50 queries, and no more', async () => {
  const { db, usage } = meteredD1(env.DB);
  const query = db.prepare('select 1').bind();
  for (let sent = 0; sent < 50; sent++) await db.batch([query, query]);
  expect(usage.breaches).toEqual([]);
  await db.batch([query]);
  expect(usage.breaches).toEqual(['51 queries']);
});

test.each([
  [50, []],
  [51, ['too many queries in Solver.alarm']],
])('the audit of an alarm that sends %i queries', async (count, faults) => {
  const query = { sql: 'select 1', values: [], decode: (rows) => rows };
  vi.spyOn(Database.prototype, 'first').mockImplementationOnce(async function () {
    for (let sent = 0; sent < count; sent++) await this.all(query);
  });
  await runInDurableObject(env.SOLVER.getByName('audited'), (solver) => solver.alarm());
  expect(await takeFaults()).toEqual(faults);
});
