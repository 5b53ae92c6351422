import { createServer } from 'node:http';
import { beforeAll, expect, test, vi } from 'vitest';
import { ApiError, createClient } from '../../shared/client/index.ts';
import { seedOf } from '../support/test-seed.ts';
import { sharedServer } from '../support/use-server.ts';

const server = await sharedServer();
beforeAll(() => server.reset(seedOf(), '2026-12-25T12:00:00Z'));

test('a program signs up, submits and reads its rank', async () => {
  const client = createClient({ api: `${server.url}/api/v1/` });
  const { id } = await client.createPlayer('Ada');
  const puzzle = await client.getDailyPuzzle({ difficulty: 'easy' });
  const score = await client.submitScore(puzzle.id, { moves: await server.solution('easy') });
  expect(score).toMatchObject({ moveCount: 30, rank: 1 });
  expect((await client.getRanking('all-time', { around: id })).me).toMatchObject({ rank: 1, points: 100 });
  expect(await client.deleteMe()).toBeUndefined();
});

test('a call goes through after work that blocked the program until the server hung up', async () => {
  const client = server.client();
  await client.getDailyPuzzle();
  await client.getTime();
  // As a long `solve` does. workerd closes a connection that has been idle for 5 s.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6000);
  expect(await client.createPlayer('Ada')).toMatchObject({ name: 'Ada' });
});

test('a refusal is thrown with its code and cause', async () => {
  const error = await server
    .client()
    .verifyMoves({ width: 2, height: 2, tiles: [1, 2, 0, 3] }, 'RR')
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({ status: 422, code: 'illegal_move', moveNumber: 2, temporary: false });
});

test("a proxy's error page and a server that never answers are both temporary", async () => {
  const proxy = createServer((request, response) => {
    if (request.url.endsWith('/time')) response.writeHead(502, { 'Retry-After': '7' }).end('<h1>Bad gateway');
  });
  await new Promise((listening) => proxy.listen(0, '127.0.0.1', listening));
  const api = `http://127.0.0.1:${proxy.address().port}`;
  const temporary = { code: 'network', temporary: true };
  await expect(createClient({ api }).getTime()).rejects.toMatchObject({ ...temporary, retryAfter: 7 });
  await expect(createClient({ api, timeoutMs: 50 }).getMe()).rejects.toMatchObject(temporary);
  proxy.close().closeAllConnections();
});

test('a creation whose answer is lost is made once when it is called again, and anew after that', async () => {
  const deliver = fetch;
  async function losing(call) {
    vi.spyOn(globalThis, 'fetch').mockImplementationOnce(async (...sent) => {
      await (await deliver(...sent)).text();
      throw new TypeError('fetch failed');
    });
    await expect(call()).rejects.toMatchObject({ temporary: true });
    return call();
  }
  const client = server.client();
  const { id } = await losing(() => client.createPlayer('Twin'));
  expect(await server.rows(`select id from players where name = 'Twin'`)).toEqual([{ id }]);
  const league = await losing(() => client.createLeague('Club'));
  expect((await client.getMyLeagues()).leagues).toMatchObject([league]);
  await Promise.all([client.createLeague('Club'), client.createLeague('Club')]);
  expect((await client.getMyLeagues()).leagues).toHaveLength(3);
  vi.restoreAllMocks();
});

test("a league's CSV file is fetched whole", async () => {
  await server.reset(seedOf(), '2026-12-27T12:00:00Z');
  const client = server.client();
  await client.createPlayer('Owner');
  const { id } = await client.createLeague('Club');
  const ranking = `2026-W52:points:${id}`;
  await server.rows(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 1500)
    insert into players (id, name, name_key, created_at) select 'p' || i, 'P', 'p', i from n`);
  await server.rows(
    `insert into entries select id, ?, -100, created_at from players where name = 'P'`,
    ranking,
  );
  await server.rows(`insert into blocks values (?1, -1, 1500, '{"412":1500}')`, ranking);
  const { name, text, rows } = await client.exportLeagueRanking(id, 'weekly');
  expect([name, rows]).toEqual(['2026-W52-points.csv', 1500]);
  expect(text).toMatch(/^\ufeffrank,player_id,name,points\r\n(1,p\d+,"P",100\r\n){1500}$/);
});
