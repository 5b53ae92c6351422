import { expect, test } from 'vitest';
import { createWorld, expectProblem, TODAY } from './world.ts';

/** Players A, B, C … who solve in that order with these many extra moves. */
async function field(extras) {
  const world = await createWorld();
  const players = [];
  for (const [at, extra] of extras.entries()) {
    players.push(await world.player(String.fromCharCode(65 + at)));
    await world.solve(players[at], extra);
    world.wait(1);
  }
  return { world, players };
}

const names = (page) => page.entries.map(({ rank, player }) => rank + player.name).join(' ');

test('equal results share a rank, and whoever got there first is listed first', async () => {
  const { world } = await field([4, 2, 0, 2]);
  const { body } = await world.get('/rankings/daily');
  expect([names(body), body.ranking, body.total, body.next]).toEqual([
    '1C 2B 2D 4A',
    '2026-12-25-normal',
    4,
    null,
  ]);
  expect(Object.keys(body.entries[0])).toEqual(['rank', 'player', 'moveCount']);
});

test('each period names itself', async () => {
  const { world } = await field([0]);
  for (const [path, name] of [
    ['weekly', '2026-W52'],
    ['monthly', '2026-12'],
    ['all-time', 'all-time'],
  ]) {
    expect((await world.get(`/rankings/${path}`)).body).toMatchObject({
      ranking: name,
      entries: [{ rank: 1, points: 100 }],
    });
  }
  expectProblem(await world.get('/rankings/weekly?date=2026-12-28'), 404, 'not_found');
});

test('around puts the player in the middle, fills the page at either end, and leads on', async () => {
  const { world, players } = await field([0, 2, 2, 2, 4, 4, 6, 8]);
  const around = async (id) => (await world.get(`/rankings/daily?limit=3&around=${id}`)).body;
  const middle = await around(players[4].id);
  expect([names(middle), middle.me.player.name, middle.first]).toEqual(['2D 5E 5F', 'E', false]);
  expect(names((await world.get(`/rankings/daily?cursor=${middle.next}`)).body)).toBe('7G 8H');
  expect(await around(players[1].id)).toMatchObject({ first: true });
  expect(names(await around(players[0].id))).toBe('1A 2B 2C');
  expect(names(await around(players[7].id))).toBe('5F 7G 8H');
  const stranger = await around('nobody');
  expect([names(stranger), stranger.me]).toEqual(['1A 2B 2C', null]);
});

test('a first page may be 5 s old, and a page around a player never is', async () => {
  const { world } = await field([2]);
  await world.get('/rankings/daily');
  const late = await world.player('Late');
  await world.solve(late);
  world.wait(4000);
  const cached = await world.get('/rankings/daily');
  expect([cached.body.total, cached.headers.get('Cache-Control')]).toEqual([1, 'public, max-age=1']);
  const fresh = await world.get(`/rankings/daily?around=${late.id}`);
  expect([fresh.body.total, fresh.headers.get('Cache-Control')]).toEqual([2, 'no-store']);
  world.wait(1000);
  expect((await world.get('/rankings/daily')).body.total).toBe(2);
});

test('a cursor still works when the entry that it names is gone', async () => {
  const { world, players } = await field([0, 2, 4, 4]);
  const { next } = (await world.get('/rankings/daily?limit=2')).body;
  await world.call('DELETE', '/players/me', { as: players[1] });
  expect(names((await world.get(`/rankings/daily?cursor=${next}`)).body)).toBe('2C 2D');
});

test('a wrong limit or cursor is refused with its cause', async () => {
  const { world } = await field([0, 2]);
  const { next } = (await world.get('/rankings/daily?limit=1')).body;
  for (const [query, cause] of [
    ['daily?limit=101', /1 to 100/],
    ['daily?limit=0', /1 to 100/],
    ['daily?limit=ten', /1 to 100/],
    ['daily?by=luck', /moves, time/],
    ['daily?cursor=junk', /unchanged/],
    [`weekly?cursor=${next}`, /another list/],
    [`daily?cursor=${next}&around=x`, /not both/],
  ]) {
    expectProblem(await world.get(`/rankings/${query}`), 400, 'invalid_request', cause);
  }
});

test('a cursor gives away no instant, and cannot be made up to search for one', async () => {
  const world = await createWorld();
  for (const name of ['Ada', 'Bob']) await world.solve(await world.player(name));
  const { next } = (await world.get('/rankings/daily?limit=1')).body;
  const bytes = atob(next.slice(0, -1).replaceAll('-', '+').replaceAll('_', '/'));
  expect(bytes).not.toContain(btoa(`["${TODAY}`).slice(0, 16));
  expect(bytes).not.toContain(String(world.now()));
  expect((await world.get(`/rankings/daily?cursor=${next}`)).body.entries).toHaveLength(1);

  const madeUp = btoa(JSON.stringify([`${TODAY}:moves:`, 60, world.now(), '']));
  const changed = next.slice(0, 30) + (next[30] === 'A' ? 'B' : 'A') + next.slice(31);
  for (const cursor of [madeUp, changed])
    expectProblem(
      await world.get(`/rankings/daily?cursor=${encodeURIComponent(cursor)}`),
      400,
      'invalid_request',
      /unchanged/,
    );
});
