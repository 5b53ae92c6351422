import { expect, test } from 'vitest';
import { createWorld, dump, expectProblem, TODAY } from './world.ts';

const finish = async (world, as, id = TODAY, extra = 0) =>
  world.post(`/puzzles/${id}/finishes`, as, { moves: await world.solution(id, extra) });

test('a finish keeps the streak, changes no ranking, points or rating, and a repeat changes nothing', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  await world.call(
    'PUT',
    `/leagues/${(await world.post('/leagues', ada, { name: 'Club' })).body.id}/members/me`,
    { as: ada },
  );
  const before = await dump();
  expect(await finish(world, ada, TODAY, 10)).toMatchObject({
    status: 201,
    body: { puzzleId: TODAY, moveCount: 70 },
  });
  const after = await dump();
  expect({ ...after, finishes: [] }).toEqual(before);

  world.wait(1000);
  expect(await finish(world, ada)).toMatchObject({
    status: 200,
    body: { moveCount: 70 },
    usage: { rowsWritten: 0 },
  });
  expect((await world.get('/today', { as: ada })).body.player).toMatchObject({
    streak: 1,
    results: [],
    finishes: [{ puzzleId: TODAY, moveCount: 70 }],
    week: [{ date: '2026-12-25', ranked: false }],
  });
  expect((await world.get(`/players/${ada.id}`)).body).toMatchObject({
    solved: 0,
    currentStreak: 1,
    history: [],
  });
  expectProblem(await world.post('/games', ada, { teamSizes: [3] }), 403, 'unrated');
});

test('a ranked solve may still follow', async () => {
  const world = await createWorld();
  const ada = await world.player();
  await finish(world, ada);
  expect(await world.solve(ada)).toMatchObject({ status: 201, body: { rank: 1 } });
  expect((await world.get(`/players/${ada.id}`)).body).toMatchObject({
    currentStreak: 1,
    calendar: [{ date: '2026-12-25', ranked: true }],
  });
});

test('it mends a streak until a day after the puzzle closes, and a repeat is still answered then', async () => {
  const world = await createWorld({ at: '2026-12-24T12:00:00Z' });
  const [ada, bob] = [await world.player(), await world.player()];
  await world.solve(ada, 0, '2026-12-24-easy');
  world.travel('2026-12-25T12:00:00Z');
  await world.get('/puzzles/daily');
  world.travel('2026-12-26T12:00:00Z');
  await world.solve(ada, 0, '2026-12-26-easy');
  const streak = async () => (await world.get('/today', { as: ada })).body.player.streak;
  expect(await streak()).toBe(1);

  world.travel('2026-12-27T00:59:59.999Z');
  expect((await finish(world, ada)).status).toBe(201);
  expect(await streak()).toBe(3);
  world.wait(1);
  expect((await finish(world, ada)).status).toBe(200);
  expectProblem(await finish(world, bob), 409, 'puzzle_closed', /2026-12-27T01:00/);
});

test('its moves are replayed, and a banned player has none', async () => {
  const world = await createWorld();
  const ada = await world.player();
  const moves = (await world.solution()).slice(0, -1);
  expectProblem(await world.post(`/puzzles/${TODAY}/finishes`, ada, { moves }), 422, 'not_solved');
  await world.admin('PATCH', `/players/${ada.id}`, { banned: true });
  expectProblem(await finish(world, ada), 403, 'banned');
  expect((await dump()).finishes).toEqual([]);
});

test("/today has the last seven days, and yesterday's ranks, which are final once that puzzle has closed", async () => {
  const world = await createWorld();
  const [ada, bob] = [await world.player(), await world.player()];
  for (const date of [18, 19, 25]) {
    world.travel(`2026-12-${date}T12:00:00Z`);
    await world.solve(ada, 20, `2026-12-${date}-normal`);
  }
  await world.solve(bob);
  const player = async () => (await world.get('/today', { as: ada })).body.player;
  expect(await player()).toMatchObject({
    week: [{ date: '2026-12-19' }, { date: '2026-12-25' }],
    yesterday: [],
  });
  world.travel('2026-12-26T00:30:00Z');
  const place = {
    puzzleId: TODAY,
    difficulty: 'normal',
    moveCount: 80,
    rank: 2,
    total: 2,
    people: { rank: 2, total: 2 },
  };
  expect((await player()).yesterday).toEqual([{ ...place, closed: false }]);
  world.travel('2026-12-26T01:00:00Z');
  expect((await player()).yesterday).toEqual([{ ...place, closed: true }]);
});
