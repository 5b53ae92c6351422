import { expect, test } from 'vitest';
import { makeMoves, parseMoves } from '../../shared/engine/index.ts';
import { pointsFor } from '../../worker/leaderboard/scores/points.ts';
import { createWorld, dump, expectProblem, NOON, rows, TODAY } from './world.ts';

const SCORES = `/puzzles/${TODAY}/scores`;

test('points are 100 × par / moves, kept between 20 and 100', () => {
  expect([26, 60, 61, 96, 120, 300, 10_000].map((moves) => pointsFor(60, moves))).toEqual([
    100, 100, 98, 63, 50, 20, 20,
  ]);
});

test('the server counts the moves and times the solve from the first start, whatever the client claims', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  expect((await world.start(ada)).body).toEqual({ startedAt: NOON, now: NOON });
  world.wait(30_000);
  expect((await world.start(ada)).body).toEqual({ startedAt: NOON, now: '2026-12-25T12:00:30.000Z' });
  world.wait(12_345);
  const { status, body } = await world.solve(ada, 20, TODAY, { moveCount: 1, timeMs: 1, points: 999 });
  expect(status).toBe(201);
  expect(body).toMatchObject({
    puzzleId: TODAY,
    moveCount: 80,
    timeMs: 42_300,
    untimedReason: null,
    points: 75,
    best: { moveCount: 80, points: 75 },
    rank: 1,
    total: 1,
  });
  expect(await world.ranking('daily?by=Time')).toEqual([[1, 'Ada', 42_300]]);
});

test('a solve with no start, or faster than 30 moves a second, ranks by moves alone', async () => {
  const world = await createWorld();
  const [ada, bob, cat] = [await world.player('Ada'), await world.player('Bob'), await world.player('Cat')];
  expect((await world.solve(ada)).body).toMatchObject({ timeMs: null, untimedReason: 'not_started' });
  await Promise.all([world.start(bob), world.start(cat)]);
  world.wait(1999);
  expect((await world.solve(bob)).body).toMatchObject({
    timeMs: null,
    untimedReason: 'too_fast',
    rank: 1,
    total: 2,
  });
  world.wait(1);
  await world.solve(cat);
  expect(await world.ranking('daily?by=time')).toEqual([[1, 'Cat', 2000]]);
});

test('an improvement is stored untimed, a worse solve is only answered, and a repeat keeps its time', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  await world.start(ada);
  world.wait(50_000);
  await world.solve(ada, 60);
  const better = await world.solve(ada, 20);
  expect([better.status, better.body]).toMatchObject([
    201,
    { untimedReason: 'retry', timeMs: null, points: 75 },
  ]);

  const worse = await world.solve(ada, 40);
  expect([worse.status, worse.usage.rowsWritten]).toEqual([200, 0]);
  expect(worse.body).toMatchObject({
    moveCount: 100,
    points: 60,
    untimedReason: 'retry',
    best: { moveCount: 80, points: 75 },
  });

  world.travel('2026-12-27T00:00:00Z');
  const moves = makeMoves(parseMoves(await world.solution(TODAY, 60)).value, 'tile');
  const repeat = await world.post(SCORES, ada, { moves, notation: 'Tile' });
  expect([repeat.status, repeat.usage.rowsWritten, repeat.body.timeMs]).toEqual([200, 0, 50_000]);
  expect(await world.ranking('all-time')).toEqual([[1, 'Ada', 75]]);
});

test('an illegal, unsolved, oversized or late submission gets its error and writes nothing', async () => {
  const world = await createWorld();
  const ada = await world.player();
  const solution = await world.solution();
  const before = await dump();
  const send = (moves) => world.post(SCORES, ada, { moves });
  const illegal = await send(`${solution}R`);
  expectProblem(illegal, 422, 'illegal_move');
  expect(illegal.body.moveNumber).toBe(61);
  expectProblem(await send(solution.slice(0, -1)), 422, 'not_solved');
  expectProblem(await send('hello'), 422, 'invalid_moves');
  expectProblem(await send(7), 400, 'invalid_request', /"moves"/);
  expectProblem(await send('R999999999'), 413, 'too_large');
  expectProblem(await send(await world.solution(TODAY, 9942)), 413, 'too_large');
  expectProblem(await world.post(SCORES, { token: 'nope' }, { moves: solution }), 401, 'unauthorized');
  world.travel('2026-12-26T00:00:00Z');
  expectProblem(await send(solution), 409, 'puzzle_closed');
  expectProblem(await world.start(ada), 409, 'puzzle_closed');
  expect(await dump()).toEqual(before);
});

test('whoever started before midnight has one more hour, and the solve counts for its own day', async () => {
  const world = await createWorld({ at: '2027-01-03T23:59:59.999Z' });
  const id = '2027-01-03-normal';
  const [ada, bob] = [await world.player('Ada'), await world.player('Bob')];
  await Promise.all([world.start(ada, id), world.start(bob, id)]);
  world.travel('2027-01-04T00:59:59.999Z');
  expect((await world.start(ada, id)).body.startedAt).toBe('2027-01-03T23:59:59.999Z');
  expect((await world.solve(ada, 0, id)).status).toBe(201);
  world.wait(1);
  expectProblem(await world.solve(bob, 0, id), 409, 'puzzle_closed');
  expect(await world.ranking('weekly')).toEqual([]);
  expect(await world.ranking('weekly?date=2026-12-28')).toEqual([[1, 'Ada', 100]]);
  expect(await world.ranking('monthly?date=2026-12-28')).toEqual([]);
});

test('fifty copies of one submission at once make one score and one lot of points', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  const moves = await world.solution(TODAY, 20);
  await world.start(ada);
  world.wait(9000);
  const replies = await Promise.all(Array.from({ length: 50 }, () => world.post(SCORES, ada, { moves })));
  expect(replies.map(({ status }) => status).sort()).toEqual([...Array(49).fill(200), 201]);
  for (const { body } of replies)
    expect(body).toMatchObject({ moveCount: 80, timeMs: 9000, points: 75, rank: 1, total: 1 });
  expect(await rows('select 1 from scores')).toHaveLength(1);
  expect(await world.ranking('all-time')).toEqual([[1, 'Ada', 75]]);
});

test('fifty different improvements at once leave the best, and one time', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  await world.start(ada);
  world.wait(9000);
  await Promise.all(Array.from({ length: 50 }, (_, n) => world.solve(ada, 20 + 2 * ((49 + n * 37) % 50))));
  expect(await world.ranking('daily')).toEqual([[1, 'Ada', 80]]);
  expect(await world.ranking('weekly')).toEqual([[1, 'Ada', 75]]);
  expect(await rows('select 1 from scores where time_ms is not null')).toHaveLength(1);
  expect(
    await rows(
      'select ranking from blocks, json_each(counts) group by ranking having sum(value) <> 1 or min(value) < 0',
    ),
  ).toEqual([]);
});

test('a submission that races its own deletion leaves nothing behind', async () => {
  const world = await createWorld();
  const ada = await world.player();
  const moves = await world.solution();
  const fault = async (queries) => {
    if (queries.length > 1) await world.call('DELETE', '/players/me', { as: ada });
  };
  expectProblem(await world.call('POST', SCORES, { as: ada, body: { moves }, fault }), 401, 'unauthorized');
  expect(JSON.stringify(await dump())).not.toContain(ada.id);
});
