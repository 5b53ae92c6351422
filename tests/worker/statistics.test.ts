import { expect, test } from 'vitest';
import { createWorld, expectProblem, TODAY } from './world.ts';

test("a player's public record has streaks, bests and history, with dates only", async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  for (const day of [26, 27, 28, 29, 30, 31]) {
    world.travel(`2026-12-${day}T10:11:12Z`);
    await world.get('/today');
    if (day === 29) continue;
    const id = `2026-12-${day}-${day === 27 ? 'easy' : 'normal'}`;
    await world.start(ada, id);
    world.wait(day * 1000);
    await world.solve(ada, 20, id);
    await world.solve(ada, day === 28 ? 2 : 10, id);
  }
  const read = async (query = '') => (await world.get(`/players/${ada.id}?limit=3${query}`)).body;
  const record = await read();
  expect(record).toMatchObject({
    name: 'Ada',
    solved: 5,
    currentStreak: 2,
    longestStreak: 3,
    bests: {
      easy: { moveCount: 40, timeMs: 27_000 },
      normal: { moveCount: 62, timeMs: 26_000 },
      hard: { moveCount: null },
    },
  });
  expect(record.history[0]).toEqual({
    puzzleId: '2026-12-31-normal',
    date: '2026-12-31',
    difficulty: 'normal',
    moveCount: 70,
    timeMs: 31_000,
    points: 86,
  });
  expect(JSON.stringify(record)).not.toMatch(/T\d\d:|[UDLR]{9}|token|recovery/);
  expect((await read(`&cursor=${record.next}`)).history.map(({ date }) => date)).toEqual([
    '2026-12-27',
    '2026-12-26',
  ]);

  world.travel('2027-01-01T23:00:00Z');
  expect((await read()).currentStreak).toBe(2);
  await world.get('/today');
  world.travel('2027-01-02T00:00:00Z');
  expect((await read()).currentStreak).toBe(0);
  expectProblem(await world.get('/players/nobody'), 404, 'not_found');
});

test("a puzzle's distribution counts each player's best, and compares one with the others", async () => {
  const world = await createWorld();
  const players = [];
  for (const extra of [0, 10, 10, 20, 600]) {
    players.push(await world.player());
    await world.solve(players.at(-1), extra + 2);
    await world.solve(players.at(-1), extra);
  }
  const stats = async (player) => (await world.get(`/puzzles/${TODAY}/stats?player=${player.id}`)).body;
  expect(await stats(players[1])).toEqual({
    puzzleId: TODAY,
    total: 5,
    distribution: [
      { moveCount: 60, players: 1 },
      { moveCount: 70, players: 2 },
      { moveCount: 80, players: 1 },
    ],
    longer: 1,
    betterThan: 50,
  });
  expect([(await stats(players[0])).betterThan, (await stats({ id: 'nobody' })).betterThan]).toEqual([
    100,
    null,
  ]);
});

test('the archive lists earlier days with their leaders, a page at a time, and keeps an open seed secret', async () => {
  const world = await createWorld();
  for (const [name, extra] of [
    ['Ada', 0],
    ['Bob', 2],
    ['Cy', 2],
    ['Di', 4],
  ]) {
    await world.solve(await world.player(name), extra);
    world.wait(1);
  }
  for (const day of [26, 27]) {
    world.travel(`2026-12-${day}T00:30:00Z`);
    await world.get('/puzzles/daily');
  }
  const first = (await world.get('/puzzles?limit=3')).body;
  expect(first.puzzles.map(({ date, seed, total }) => [date, seed, total])).toEqual(
    Array(3).fill(['2026-12-26', undefined, 0]),
  );
  const { puzzles, next } = (await world.get(`/puzzles?limit=3&cursor=${first.next}`)).body;
  expect([puzzles[0].id, puzzles[0].total, next]).toEqual([TODAY, 4, null]);
  expect(puzzles[0].leaders.map(({ rank, player }) => `${rank} ${player.name}`)).toEqual([
    '1 Ada',
    '2 Bob',
    '2 Cy',
  ]);
  expect((await world.get('/puzzles?difficulty=HARD')).body.puzzles).toHaveLength(2);
});

test('their own solve has the code that shares it, also days later, and nobody else gets that', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  await world.solve(ada, 4);
  await world.solve(ada, 2);
  world.travel('2026-12-28T12:00:00Z');
  await world.call('DELETE', '/players/me/challenges', { as: ada });
  const { retried, challenge } = (await world.get(`/puzzles/${TODAY}/scores/me`, { as: ada })).body;
  expect([retried, (await world.get(`/challenges/${challenge}`)).body.result.moveCount]).toEqual([true, 62]);
  expect((await world.get(`/puzzles/${TODAY}/scores/${ada.id}`)).body).not.toHaveProperty('challenge');
});

test("a player's moves are theirs alone until the puzzle closes", async () => {
  const world = await createWorld();
  const [ada, bob] = [await world.player('Ada'), await world.player('Bob')];
  await world.solve(ada, 4);
  await world.solve(ada, 2);
  const solve = { player: { id: ada.id }, moves: await world.solution(TODAY, 2), moveCount: 62 };
  expect((await world.get(`/puzzles/${TODAY}/scores/me`, { as: ada })).body).toMatchObject(solve);
  world.travel('2026-12-26T00:59:59Z');
  expectProblem(await world.get(`/puzzles/${TODAY}/scores/${ada.id}`, { as: bob }), 403, 'forbidden');
  world.wait(1000);
  expect((await world.get(`/puzzles/${TODAY}/scores/${ada.id}`)).body).toMatchObject(solve);
  expectProblem(await world.get(`/puzzles/${TODAY}/scores/${bob.id}`), 404, 'not_found');
});
