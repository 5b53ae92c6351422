// What one player, or one address, can make the server store and read.
import { expect, test, vi } from 'vitest';
import { createWorld, expectProblem, rows, TODAY } from './world.ts';

test('ever shorter solves leave the first and the best three, and each costs the same', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  await world.start(ada);
  world.wait(60_000);
  const read = [];
  for (let extra = 100; extra >= 20; extra -= 2) read.push((await world.solve(ada, extra)).usage.rowsRead);
  expect(await rows('select move_count, time_ms from scores order by 1')).toEqual(
    [80, 82, 84, 160].map((count) => ({ move_count: count, time_ms: count === 160 ? 60_000 : null })),
  );
  expect(read.at(-1)).toBeLessThan(1.2 * read[10]);

  const { scores } = (await world.admin('GET', `/players/${ada.id}/scores`)).body;
  const best = scores.find(({ moveCount }) => moveCount === 80);
  await world.admin('PATCH', `/players/${ada.id}/scores/${best.id}`, { hidden: true });
  expect(await world.ranking('all-time')).toEqual([[1, 'Ada', 73]]);
});

test('very long solves have a limit of their own, which holds up no other solve or address', async () => {
  const world = await createWorld({ limited: true });
  const send = async (address, extra) =>
    world.call('POST', `/puzzles/${TODAY}/scores`, {
      as: await world.player(),
      body: { moves: await world.solution(TODAY, extra) },
      headers: { 'CF-Connecting-IP': address },
    });
  let [stored, reply] = [-1];
  do {
    reply = await send('192.0.2.1', 542);
  } while (++stored <= 60 && reply.status === 201);
  // The limit's minute may turn once meanwhile.
  expect(stored).toBeGreaterThanOrEqual(30);
  expectProblem(reply, 429, 'rate_limited', /very long/);
  expect([(await send('192.0.2.1', 540)).status, (await send('192.0.2.2', 542)).status]).toEqual([201, 201]);
});

test('a school of 300 behind one address signs up, starts and solves at once', async () => {
  const world = await createWorld({ limited: true });
  const moves = await world.solution();
  const headers = { 'CF-Connecting-IP': '192.0.2.30' };
  const statuses = new Set();
  for (let pupil = 0; pupil < 300; pupil++) {
    const signUp = await world.call('POST', '/players', { headers });
    const as = signUp.body;
    const start = await world.call('POST', `/puzzles/${TODAY}/start`, { as, headers });
    const solve = await world.call('POST', `/puzzles/${TODAY}/scores`, { as, headers, body: { moves } });
    statuses.add(`${signUp.status} ${start.status} ${solve.status}`);
  }
  expect([...statuses]).toEqual(['201 200 201']);
});

test('a call that changes nothing reads a handful of rows', async () => {
  const world = await createWorld();
  const [ada, owner] = [await world.player(), await world.player()];
  const create = async () => (await world.post('/leagues', owner, { name: 'Club' })).body.id;
  const [joined, other] = [await create(), await create()];
  for (let day = 10; day < 30; day++) {
    world.travel(`2027-01-${day}T12:00:00Z`);
    await world.solve(ada, 0, `2027-01-${day}-easy`, { league: joined });
  }
  const replies = [
    await world.call('DELETE', `/leagues/${other}/members/me`, { as: ada }),
    await world.call('DELETE', `/leagues/${other}/members/${ada.id}`, { as: owner }),
    await world.call('PUT', `/leagues/${other}/members/${ada.id}`, { as: owner }),
    await world.call('PUT', `/leagues/${joined}/members/${ada.id}`, { as: owner }),
    await world.admin('PATCH', `/players/${ada.id}`, { banned: false }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([204, 404, 404, 204, 200]);
  expect(Math.max(...replies.map(({ usage }) => usage.rowsRead))).toBeLessThan(10);
});

test('being let back in does not take a player past 20 leagues', async () => {
  const world = await createWorld();
  const [ada, owner] = [await world.player(), await world.player()];
  const first = (await world.post('/leagues', owner, { name: 'First' })).body.id;
  await world.solve(ada, 0, TODAY, { league: first });
  const member = `/leagues/${first}/members/${ada.id}`;
  await world.call('DELETE', member, { as: owner });
  let last = '';
  for (let n = 0; n < 20; n++) {
    last = (await world.post('/leagues', ada, { name: 'Club' })).body.id;
    await world.call('PUT', `/leagues/${last}/members/me`, { as: ada });
  }
  expectProblem(await world.call('PUT', member, { as: owner }), 409, 'conflict', /20 leagues/);
  expect(await world.ranking(`daily?league=${first}`)).toEqual([]);
  await world.call('DELETE', `/leagues/${last}/members/me`, { as: ada });
  expect((await world.call('PUT', member, { as: owner })).status).toBe(204);
  expect(await world.ranking(`daily?league=${first}`)).toHaveLength(1);
});

test('an export is read a page at a time, and has each row once', async () => {
  const world = await createWorld();
  const ada = await world.player();
  await world.get('/puzzles/daily');
  await rows(
    `with recursive n (i) as (select 1 union all select i + 1 from n where i < 3000)
    insert into scores (player_id, puzzle_id, moves_hash, id, move_count, points, created_at, moves)
    select ?, ?, printf('%05d', i), i, i, 20, 0, 'UD' from n`,
    ada.id,
    TODAY,
  );
  const { body, usage } = await world.get('/players/me/export', { as: ada });
  expect(body.scores.map(({ moveCount }) => moveCount)).toEqual(
    Array.from({ length: 3000 }, (_, at) => at + 1),
  );
  // The sign-in, the look for a merge, the first pages, two more of scores, and the empty one that shows their end.
  expect(usage.roundTrips).toBe(6);
});

test('no rule goes by the form of a puzzle’s id', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  const ids = { '2026-12-25': 'zebra', '2026-12-26': 'ant', '2026-12-27': 'moth' };
  for (const [date, id] of Object.entries(ids)) {
    world.travel(`${date}T12:00:00Z`);
    await world.get('/puzzles/daily');
    await rows(`update puzzles set id = ? where date = ? and difficulty = 'normal'`, id, date);
    world.wait(6000);
    await world.start(ada, id);
    await world.solve(ada, 0, id);
  }
  const { body: record } = await world.get(`/players/${ada.id}?limit=2`);
  expect(record).toMatchObject({
    currentStreak: 3,
    bests: { normal: { moveCount: 60 } },
    history: [
      { puzzleId: 'moth', date: '2026-12-27', difficulty: 'normal' },
      { puzzleId: 'ant', date: '2026-12-26', difficulty: 'normal' },
    ],
  });
  expect((await world.get(`/players/${ada.id}?cursor=${record.next}`)).body.history).toMatchObject([
    { puzzleId: 'zebra' },
  ]);
  expect((await world.get('/today', { as: ada })).body.player).toMatchObject({
    streak: 3,
    results: [{ puzzleId: 'moth' }],
  });
  expect((await world.get('/puzzles?difficulty=normal')).body.puzzles.map(({ id }) => id)).toEqual([
    'ant',
    'zebra',
  ]);
  expect(await world.ranking('daily?date=2026-12-25')).toEqual([[1, 'Ada', 60]]);
  expect((await world.admin('GET', '/usage?date=2026-12-26')).body.counts).toMatchObject({
    starts: 1,
    solves: 1,
  });
  expect((await world.get('/players/me/export', { as: ada })).body.starts).toHaveLength(3);
});

test("a solve in many leagues counts as several of its address's writes", async () => {
  const limit = vi.fn(async () => ({ success: true }));
  const world = await createWorld({ vars: { ADDRESS_WRITE_LIMIT: { limit } } });
  const ada = await world.player();
  async function costOfSolve(extra) {
    limit.mockClear();
    await world.solve(ada, extra);
    return limit.mock.calls.length;
  }
  expect(await costOfSolve(40)).toBe(1);
  for (let n = 0; n < 20; n++) {
    const { id } = (await world.post('/leagues', ada, { name: 'Club' })).body;
    await world.call('PUT', `/leagues/${id}/members/me`, { as: ada });
  }
  expect(await costOfSolve(20)).toBeGreaterThanOrEqual(3);
});
