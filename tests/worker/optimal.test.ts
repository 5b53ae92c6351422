import { expect, test, vi } from 'vitest';
import { verify } from '../../shared/engine/replay.ts';
import { solve } from '../../shared/solver/index.ts';
import { createWorld, rows, TODAY } from './world.ts';

const searched = () =>
  vi.waitFor(async () => expect(await rows('select id from puzzles where searched')).toHaveLength(3), {
    timeout: 50_000,
  });

test('the shortest length is found off the request path, marks a perfect solve, and leaves points alone', async () => {
  const world = await createWorld({ solver: true });
  const { body: puzzle } = await world.get('/puzzles/daily');
  expect(puzzle.optimal).toBeNull();
  await searched();
  world.wait(10_000);
  const { moves } = solve(puzzle).value;
  const open = (await world.get('/puzzles/daily')).body;
  expect([open.optimal, open.solution, JSON.stringify(open).match(/[UDLR]{6}/)]).toEqual([
    moves.length,
    undefined,
    null,
  ]);

  const perfect = await world.post(`/puzzles/${TODAY}/scores`, await world.player(), { moves });
  expect(perfect.body).toMatchObject({ optimal: moves.length, points: 100 });
  await world.solve(await world.player(), 2);
  expect((await world.get('/rankings/daily')).body.entries.map((entry) => entry.perfect)).toEqual([
    true,
    undefined,
  ]);

  world.travel('2026-12-26T01:00:00Z');
  const { solution } = (await world.get(`/puzzles/${TODAY}`)).body;
  expect(verify(puzzle, solution).value).toHaveLength(moves.length);
});

test('upkeep catches up on puzzles whose search was never started', async () => {
  const first = await createWorld();
  await first.get('/puzzles/daily');
  await (await createWorld({ solver: true, keep: true })).upkeep();
  await searched();
  expect(await rows('select id from puzzles where shortest is null')).toEqual([]);
});
