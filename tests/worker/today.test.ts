import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { SCORE_ID } from '../support/derived-rows.ts';
import { createWorld, expectProblem, rows, TODAY } from './world.ts';

const EASY = '2026-12-25-easy';
const DAY = 86_400_000;

test('without a token it gives the day and its three puzzles, and that reply never serves a player', async () => {
  const world = await createWorld({ at: '2026-12-25T12:00:00Z' });
  const ada = await world.player('Ada');
  const open = await world.get('/today');
  expect(open.body).toEqual({
    now: '2026-12-25T12:00:00.000Z',
    date: '2026-12-25',
    endsAt: '2026-12-26T00:00:00.000Z',
    puzzles: [
      (await world.get(`/puzzles/${EASY}`)).body,
      (await world.get(`/puzzles/${TODAY}`)).body,
      (await world.get('/puzzles/2026-12-25-hard')).body,
    ],
    player: null,
  });
  expect(open.headers.get('Cache-Control')).toBe('public, max-age=5');
  expect(open.headers.get('Vary')).toContain('Authorization');

  const own = await world.get('/today', { as: ada });
  expect(own.body.player).toMatchObject({ id: ada.id, name: 'Ada', banned: false, streak: 0, results: [] });
  expect(own.headers.get('Cache-Control')).toBe('no-store');
  expectProblem(await world.get('/today', { as: { token: 'sb_unknown' } }), 401, 'unauthorized');
  const again = await world.get('/today');
  expect([again.body.player, again.usage.roundTrips]).toEqual([null, 0]);
});

test('a result is the best solve, with the time of the first and the rank of this moment', async () => {
  const world = await createWorld();
  const [ada, ben] = [await world.player(), await world.player()];
  const league = (await world.post('/leagues', ben, { name: 'Club' })).body.id;
  await world.start(ada);
  world.wait(40_000);
  await world.solve(ada, 20, TODAY, { league });
  await world.solve(ada, 4);
  await world.solve(ada, 0, EASY);
  await world.solve(ben, 2);

  const { body, usage } = await world.get(`/today?league=${league}`, { as: ada });
  expect(body.league).toEqual({ id: league, name: 'Club', membership: 'member' });
  const inLeague = (rank, total) => ({
    id: league,
    membership: 'member',
    rank,
    total,
    people: { rank, total },
  });
  expect(body.player.results).toMatchObject([
    {
      puzzleId: EASY,
      moveCount: 30,
      points: 100,
      timeMs: null,
      rank: 1,
      total: 1,
      retried: false,
      league: inLeague(1, 1),
    },
    {
      puzzleId: TODAY,
      moveCount: 64,
      points: 94,
      timeMs: 40_000,
      rank: 2,
      total: 2,
      retried: true,
      betterThan: 0,
      league: inLeague(1, 1),
    },
  ]);
  expect(usage.rowsWritten).toBe(0);
  expectProblem(await world.get('/today?league=nowhere', { as: ada }), 404, 'not_found', /league/);
});

test('a hidden solve gives way to one that counts, and has no rank when there is none; nor has a banned player', async () => {
  const world = await createWorld();
  const ada = await world.player();
  await world.solve(ada, 10);
  await world.solve(ada, 0);
  const me = async () => (await world.get('/today', { as: ada })).body.player;
  const hide = async (moves, hidden = true) => {
    const [{ id }] = await rows(`select ${SCORE_ID} from scores where move_count = ?`, moves);
    await world.admin('PATCH', `/players/${ada.id}/scores/${id}`, { hidden });
  };
  await hide(60);
  expect(await me()).toMatchObject({ streak: 1, results: [{ moveCount: 70, rank: 1 }] });
  await hide(70);
  expect(await me()).toMatchObject({ streak: 0, results: [{ moveCount: 60, rank: null, total: 0 }] });
  await hide(70, false);
  await world.admin('PATCH', `/players/${ada.id}`, { banned: true });
  expect(await me()).toMatchObject({ banned: true, results: [{ moveCount: 70, rank: null }] });
});

test('the streak is that of the statistics, on days with a solve and days without', async () => {
  const world = await createWorld();
  const ada = await world.player();
  const seen = [];
  for (const plays of [true, true, true, false, false, true, false, true, true]) {
    const { date } = (await world.get('/today')).body;
    if (plays) await world.solve(ada, 0, `${date}-easy`);
    const { streak } = (await world.get('/today', { as: ada })).body.player;
    expect((await world.get(`/players/${ada.id}`)).body.currentStreak).toBe(streak);
    seen.push(streak);
    world.wait(DAY);
  }
  expect(seen).toEqual([1, 2, 3, 3, 0, 1, 1, 1, 2]);
});

test('the fingerprint follows the recovery code', async () => {
  const world = await createWorld();
  const ada = await world.player();
  const stated = async () => (await world.get('/today', { as: ada })).body.player.recoveryFingerprint;
  const fingerprintOf = (code) =>
    createHash('sha256').update(code.toLowerCase().replaceAll('-', '')).digest('hex').slice(0, 8);
  expect(await stated()).toBe(fingerprintOf(ada.recoveryCode));
  const { recoveryCode } = (await world.post('/players/me/recovery-code', ada)).body;
  expect(await stated()).toBe(fingerprintOf(recoveryCode));
});

test('a start that says it is late starts the clock earlier, but not before the day, and never later', async () => {
  const world = await createWorld({ at: '2026-12-25T12:00:00Z' });
  const startedAt = async (lateMs) =>
    (await world.post(`/puzzles/${TODAY}/start?lateMs=${lateMs}`, await world.player())).body.startedAt;
  expect(await startedAt(90_000)).toBe('2026-12-25T11:58:30.000Z');
  expect(await startedAt(3 * DAY)).toBe('2026-12-25T00:00:00.000Z');
  const ada = await world.player();
  expectProblem(await world.post(`/puzzles/${TODAY}/start?lateMs=-1`, ada), 400, 'invalid_request', /lateMs/);
  world.travel('2026-12-26T00:01:00Z');
  expectProblem(await world.post(`/puzzles/${TODAY}/start?lateMs=120000`, ada), 409, 'puzzle_closed');
});

test('`player` adds that player’s entry to any page of a ranking, which is then never stale', async () => {
  const world = await createWorld();
  const players = [];
  for (const extra of [0, 2, 2, 4, 6]) {
    players.push(await world.player());
    await world.solve(players.at(-1), extra);
  }
  const ranks = ({ entries, me }) => [entries.map(({ rank }) => rank), me?.rank ?? me];
  const path = `/rankings/daily?limit=2&player=${players[4].id}`;
  const first = (await world.get(path)).body;
  expect(ranks(first)).toEqual([[1, 2], 5]);
  await world.solve(await world.player(), 0);
  expect(ranks((await world.get(path)).body)).toEqual([[1, 1], 6]);
  expect(ranks((await world.get(`${path}&cursor=${first.next}`)).body)).toEqual([[3, 5], 6]);
  expect(ranks((await world.get('/rankings/daily?limit=2&player=nobody')).body)).toEqual([[1, 1], null]);
  expectProblem(await world.get(`${path}&around=x`), 400, 'invalid_request', /not both/);
});
