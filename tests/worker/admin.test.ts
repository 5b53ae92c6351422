import { expect, test } from 'vitest';
import { PLAYERS_IN_A_SEARCH } from '../../shared/contract/admin.ts';
import { createWorld, expectProblem, OPERATOR, rows, TODAY } from './world.ts';

test("the operator's page and API are off without a long enough token", async () => {
  for (const ADMIN_TOKEN of [undefined, '', 'x'.repeat(31)]) {
    const world = await createWorld({ vars: { ADMIN_TOKEN } });
    for (const path of ['/admin', '/admin/api/usage']) {
      expectProblem(await world.get(path, { as: { token: ADMIN_TOKEN } }), 404, 'not_found', /32 characters/);
    }
  }
});

test('they need the token, have no CORS, cannot be framed, and limit guesses', async () => {
  const world = await createWorld({ limited: true });
  const headers = { Origin: 'https://elsewhere.test', 'CF-Connecting-IP': '192.0.2.9' };
  const page = await world.get('/admin', { headers });
  expect(page.headers.get('Content-Security-Policy')).toContain("frame-ancestors 'none'");
  const replies = [
    page,
    await world.get('/admin/api/usage', { headers, as: OPERATOR }),
    await world.get('/admin/api/usage', { headers, as: await world.player() }),
    await world.call('OPTIONS', '/admin/api/usage', { headers }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 401, 404]);
  for (const reply of replies) {
    expect([reply.headers.get('Access-Control-Allow-Origin'), reply.headers.get('X-Frame-Options')]).toEqual([
      null,
      'DENY',
    ]);
  }
  // Twice the limit, as its minute may turn meanwhile.
  const guesses = await Promise.all(
    Array.from({ length: 241 }, () => world.get('/admin/api/usage', { headers })),
  );
  expect(guesses.some(({ status }) => status === 429)).toBe(true);
});

test('a player is found by id or by the start of their name, page by page, and wildcards are text', async () => {
  const world = await createWorld();
  const players = [];
  for (const name of ['José', 'jose', 'Josephine', 'Kim', '100%']) players.push(await world.player(name));
  const find = async (query) => (await world.admin('GET', `/players?${query}`)).body;
  const first = await find('q=JOSE&limit=2');
  expect((await find(`q=JOSE&limit=2&cursor=${first.next}`)).players).toMatchObject([{ name: 'Josephine' }]);
  expect(first.players.map(({ name }) => name).sort()).toEqual(['José', 'jose']);
  expect((await find(`q=${players[3].id}`)).players).toMatchObject([{ name: 'Kim' }]);
  expect((await find('q=%25')).players).toEqual([]);
});

test('the banned players are listed, page by page, until their ban is lifted', async () => {
  const world = await createWorld();
  const players = [];
  for (const name of ['Ada', 'Bob', 'Cem', 'Dee']) players.push(await world.player(name));
  const ids = players
    .slice(1)
    .map(({ id }) => id)
    .sort();
  for (const id of ids) await world.admin('PATCH', `/players/${id}`, { banned: true });
  const list = async (query) => (await world.admin('GET', `/players?banned=true&${query}`)).body;
  const first = await list('limit=2');
  const second = await list(`limit=2&cursor=${first.next}`);
  expect([...first.players, ...second.players]).toMatchObject(ids.map((id) => ({ id, banned: true })));
  expect(second.next).toBeNull();

  await world.admin('PATCH', `/players/${ids[0]}`, { banned: false });
  await world.admin('DELETE', `/players/${ids[1]}`);
  expect((await list(`q=${players[0].id}`)).players).toMatchObject([{ id: ids[2] }]);
});

test('hiding a score lets the next best count, and a ban holds until it is lifted', async () => {
  const world = await createWorld();
  const [ada, bob] = [await world.player('Ada'), await world.player('Bob')];
  for (const [player, extra] of [
    [ada, 20],
    [ada, 0],
    [bob, 10],
  ])
    await world.solve(player, extra);
  const firstPage = async () =>
    (await world.get('/rankings/all-time')).body.entries.map((entry) => [entry.player.name, entry.points]);
  expect(await firstPage()).toEqual([
    ['Ada', 100],
    ['Bob', 86],
  ]);

  const { scores } = (await world.admin('GET', `/players/${ada.id}/scores`)).body;
  const best = scores.find((score) => score.moveCount === 60);
  expect(best.moves).toBe(await world.solution());
  await world.admin('PATCH', `/players/${ada.id}/scores/${best.id}`, { hidden: true });
  expect((await world.solve(ada)).body).toMatchObject({ best: { moveCount: 80 }, rank: 2 });
  expect(await firstPage()).toEqual([
    ['Bob', 86],
    ['Ada', 75],
  ]);

  await world.admin('PATCH', `/players/${bob.id}`, { banned: true, name: 'Cheat' });
  expect(await firstPage()).toEqual([['Ada', 75]]);
  expectProblem(await world.solve(bob), 403, 'banned');
  expectProblem(await world.get(`/players/${bob.id}`), 404, 'not_found');
  expect((await world.get('/players/me/export', { as: bob })).body.scores).toHaveLength(1);
  await world.admin('PATCH', `/players/${bob.id}`, { name: 'Bob' });
  expect(await firstPage()).toEqual([['Ada', 75]]);
  await world.admin('PATCH', `/players/${bob.id}`, { banned: false });
  expect(await firstPage()).toEqual([
    ['Bob', 86],
    ['Ada', 75],
  ]);
});

test("a copied move list is pointed out, with who sent it first, and the day's counts add up", async () => {
  const world = await createWorld({ vars: { DAY_TIME_ZONE: 'Asia/Tokyo' } });
  const players = [];
  for (const [name, extra] of [
    ['First', 8],
    ['Looper', 6],
    ['Copy', 8],
  ]) {
    players.push(await world.player(name));
    await world.start(players.at(-1));
    await world.solve(players.at(-1), extra);
    world.wait(1000);
  }
  await world.solve(players[1], 2);
  expect((await world.admin('GET', `/puzzles/${TODAY}/repeats`)).body.repeats).toMatchObject([
    { moveCount: 62, total: 3, players: [{ name: 'First' }, { name: 'Looper' }, { name: 'Copy' }] },
  ]);
  const repeated = async ({ id }) =>
    (await world.admin('GET', `/players/${id}/scores`)).body.scores[0].repeated;
  expect(await Promise.all(players.map(repeated))).toEqual([true, true, true]);

  world.travel('2026-12-25T15:00:00Z');
  await world.player();
  const { counts, freePlan } = (await world.admin('GET', '/usage?date=2026-12-25')).body;
  expect(counts).toEqual({ newPlayers: 3, starts: 3, solves: 3, improvements: 1, leagueSolves: 0 });
  expect(freePlan.databaseBytes.used).toBeGreaterThan(10_000);
  expect((await world.admin('GET', '/usage')).body.counts.newPlayers).toBe(1);
});

test('in the CSV file a name is text, whatever it begins with', async () => {
  const world = await createWorld();
  const names = ['=1+1', '+1', '-1', '@A1', '＝1', 'a;=1', 'Say "hi", 李'];
  for (const [at, name] of names.entries()) await world.solve(await world.player(name), at * 2);
  const [header, ...lines] = (await world.admin('GET', '/rankings/daily/csv')).body.trimEnd().split('\r\n');
  expect(header).toBe('\ufeffrank,player_id,name,moves');
  expect(lines.map((line) => /^\d,\w+,(.*),\d+$/.exec(line)[1])).toEqual([
    `"'=1+1"`,
    `"'+1"`,
    `"'-1"`,
    `"'@A1"`,
    `"'＝1"`,
    `"a;'=1"`,
    `"Say ""hi"", 李"`,
  ]);
});

async function withLongRanking(size) {
  const world = await createWorld();
  await rows(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 2500)
    insert into players (id, name, name_key, created_at) select 'p' || i, 'P', 'p', i from n`);
  await rows(`insert into entries select id, 'all-time:points:', -100, created_at from players`);
  await rows(`insert into blocks values ('all-time:points:', -1, ?1, json_object('412', ?1))`, size);
  return world;
}

test('a long CSV file has each player once and in order, though results change while it is made', async () => {
  const world = await withLongRanking(2500);
  let moved = 0;
  // Before each round trip, the last player takes the lead.
  world.fault = async () => {
    await rows('update entries set key = ? where player_id = ?', -101 - moved, `p${2500 - moved++}`);
  };
  const { body, headers } = await world.admin('GET', '/rankings/all-time/csv');
  const lines = body.trimEnd().split('\r\n').slice(1);
  expect([new Set(lines.map((line) => line.split(',')[1])).size, lines.length]).toEqual([2500, 2500]);
  expect(lines[0]).toBe(`1,p${2501 - moved},"P",${100 + moved}`);
  expect(lines.slice(moved)).toEqual(
    Array.from({ length: 2500 - moved }, (_, at) => `${moved + 1},p${at + 1},"P",100`),
  );
  expect(headers.get('Link')).toBeNull();
});

test('a ranking that is too long for a CSV file is refused before it is read', async () => {
  const reply = await (await withLongRanking(250_001)).admin('GET', '/rankings/all-time/csv');
  expectProblem(reply, 413, 'too_large', /250000 rows/);
  expect(reply.usage.rowsRead).toBeLessThan(100);
});

test('a name is found by any part of it, however long, and wildcards are text', async () => {
  const world = await createWorld();
  const long = '漢'.repeat(23);
  for (const name of ['Rosa Fínch', 'Goldfinch', '100%', 'Kim', `A${long}`]) await world.player(name);
  async function find(q) {
    const names = [];
    for (let cursor = ''; cursor !== null; ) {
      const query = new URLSearchParams({ q, match: 'anywhere', limit: 1, cursor });
      const { players, next } = (await world.admin('GET', `/players?${query}`)).body;
      names.push(...players.map(({ name }) => name));
      cursor = next;
    }
    return names.sort();
  }
  expect(await find('FINCH')).toEqual(['Goldfinch', 'Rosa Fínch']);
  expect([await find('%'), await find('_'), await find(long)]).toEqual([['100%'], [], [`A${long}`]]);
});

test('a search for a part of a name reads a bounded number of rows, and resumes where it stopped', async () => {
  const world = await createWorld();
  const total = 2 * PLAYERS_IN_A_SEARCH + 1;
  await rows(`with recursive n (i) as (select 1 union all select i + 1 from n where i < ${total})
    insert into players (id, name, name_key, created_at)
    select printf('p%05d', i), i, iif(i in (${PLAYERS_IN_A_SEARCH}, ${total}), 'a needle', 'hay'), i from n`);
  const pages = [];
  for (let cursor = ''; cursor !== null; ) {
    const { body, usage } = await world.admin('GET', `/players?q=needle&match=anywhere&cursor=${cursor}`);
    expect(usage.rowsRead).toBeLessThanOrEqual(2 * PLAYERS_IN_A_SEARCH + 5 + 3 * body.players.length);
    pages.push(body.players.map(({ name }) => Number(name)));
    cursor = body.next;
  }
  expect(pages).toEqual([[PLAYERS_IN_A_SEARCH], [], [total]]);
});
