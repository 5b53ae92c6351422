import { expect, test } from 'vitest';
import { createWorld, dump, expectProblem, TODAY } from './world.ts';

async function withLeague() {
  const world = await createWorld();
  const [owner, ada, bob] = [
    await world.player('Owner'),
    await world.player('Ada'),
    await world.player('Bob'),
  ];
  const { status, body } = await world.post('/leagues', owner, { name: ' Chess club ' });
  expect([status, body.name]).toEqual([201, 'Chess club']);
  const seat = (method, as, who) => world.call(method, `/leagues/${body.id}/members/${who}`, { as });
  return { world, owner, ada, bob, league: body.id, seat };
}

test('a solve with a league joins it, and every later solve counts there too', async () => {
  const { world, ada, bob, league } = await withLeague();
  await world.solve(bob);
  const { body } = await world.solve(ada, 20, TODAY, { league: league.toUpperCase() });
  expect(body).toMatchObject({
    rank: 2,
    total: 2,
    league: { id: league, membership: 'member', rank: 1, total: 1 },
  });
  expect(await world.ranking(`daily?league=${league}`)).toEqual([[1, 'Ada', 80]]);
  await world.solve(ada, 0, '2026-12-25-easy');
  await world.solve(ada, 10);
  for (const period of ['weekly', 'all-time']) {
    expect(await world.ranking(`${period}?league=${league}`)).toEqual([[1, 'Ada', 186]]);
  }
});

test('someone who solved elsewhere joins with that solve, by the route or by sending it again', async () => {
  const { world, ada, bob, league, seat } = await withLeague();
  for (const player of [ada, bob]) await world.solve(player, player === ada ? 0 : 2);
  expect((await seat('PUT', ada, 'me')).status).toBe(204);
  const again = await world.post(`/puzzles/${TODAY}/scores?league=${league}`, bob, {
    moves: await world.solution(TODAY, 2),
  });
  expect(again.status).toBe(200);
  expect(await world.ranking(`daily?league=${league}`)).toEqual([
    [1, 'Ada', 60],
    [2, 'Bob', 62],
  ]);
  expect(await world.ranking('all-time')).toEqual([
    [1, 'Ada', 100],
    [2, 'Bob', 97],
  ]);
});

test('a removed member stays out, whatever they try, until the owner lets them back in', async () => {
  const { world, owner, ada, bob, league, seat } = await withLeague();
  await world.solve(ada, 10, TODAY, { league });
  expectProblem(await seat('DELETE', bob, ada.id), 403, 'forbidden');
  expectProblem(await seat('DELETE', owner, bob.id), 404, 'not_found');
  await seat('DELETE', owner, ada.id);
  await seat('DELETE', ada, 'me');
  expectProblem(await seat('PUT', ada, 'me'), 403, 'forbidden', /removed/);
  expectProblem(await seat('PUT', ada, ada.id), 403, 'forbidden');
  expect((await world.solve(ada, 0, TODAY, { league })).body).toMatchObject({
    rank: 1,
    league: { membership: 'removed', rank: null, total: 0 },
  });
  const removed = await world.get(`/leagues/${league}/members?removed=true`, { as: owner });
  expect(removed.body).toEqual({ members: [{ id: ada.id, name: 'Ada' }], next: null });

  await seat('PUT', owner, ada.id);
  expect(await world.ranking(`daily?league=${league}`)).toEqual([[1, 'Ada', 60]]);
});

test('only the owner renames a league or lists its members, and it outlasts the owner', async () => {
  const { world, owner, ada, league } = await withLeague();
  const rename = (as, name) => world.call('PATCH', `/leagues/${league}`, { as, body: { name } });
  expectProblem(await rename(ada, 'Mine'), 403, 'forbidden');
  expectProblem(await rename(owner, ''), 422, 'invalid_name');
  expectProblem(await world.get(`/leagues/${league}/members`, { as: ada }), 403, 'forbidden');
  await rename(owner, 'Go club');
  await world.call('DELETE', '/players/me', { as: owner });
  expect((await world.get(`/leagues/${league}`)).body).toEqual({ id: league, name: 'Go club' });
  expect((await world.solve(ada, 0, TODAY, { league })).body.league.rank).toBe(1);
});

test('an unknown league, or a late solve, writes nothing', async () => {
  const { world, ada, league } = await withLeague();
  await world.solve(ada);
  const before = await dump();
  expectProblem(await world.solve(ada, 0, TODAY, { league: 'nope' }), 404, 'not_found', /league/);
  expectProblem(await world.get('/rankings/weekly?league=nope'), 404, 'not_found', /league/);
  world.travel('2026-12-26T02:00:00Z');
  expect((await world.solve(ada, 0, TODAY, { league })).body.league.membership).toBe('none');
  expect(await dump()).toEqual(before);
});

test('a player may own twenty leagues and be in twenty', async () => {
  const { world, owner, ada, bob, seat } = await withLeague();
  for (let n = 0; n < 20; n++) {
    const { id } = (await world.post('/leagues', bob, { name: `League ${n}` })).body;
    await world.solve(ada, 40 - 2 * n, TODAY, { league: id });
  }
  expectProblem(await world.post('/leagues', bob, { name: 'One more' }), 409, 'conflict', /20/);
  expectProblem(await seat('PUT', ada, 'me'), 409, 'conflict', /20/);
  expect((await world.solve(ada)).usage.rowsRead).toBeLessThan(4000);
  expect((await world.get('/players/me/leagues', { as: owner })).body.leagues).toMatchObject([
    { name: 'Chess club', owned: true, membership: 'none' },
  ]);
});

test("only its owner gets a league's ranking as CSV, from any origin, and it is the operator's file", async () => {
  const { world, owner, ada, bob, league } = await withLeague();
  await world.solve(bob);
  await world.solve(ada, 20, TODAY, { league });
  const path = `/leagues/${league}/rankings/weekly/csv`;
  const { body, headers } = await world.get(path, { as: owner, headers: { Origin: 'https://host.test' } });
  expect(body).toBe(`\ufeffrank,player_id,name,points\r\n1,${ada.id},"Ada",75\r\n`);
  expect(body).toBe((await world.admin('GET', `/rankings/weekly/csv?league=${league}`)).body);
  expect(headers.get('Access-Control-Expose-Headers')).toMatch(/Retry-After.*Content-Disposition/);
  expectProblem(await world.get(path, { as: ada }), 403, 'forbidden');
  expectProblem(await world.get(path), 401, 'unauthorized');
  expectProblem(await world.get('/leagues/nobody/rankings/weekly/csv', { as: owner }), 404, 'not_found');
});
