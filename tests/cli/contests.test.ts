import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { lostListOf } from '../../scripts/backup/draws.ts';
import { makeMoves } from '../../shared/engine/notation.ts';
import { solve } from '../../shared/solver/index.ts';
import { publisher } from '../support/publisher.ts';
import { useServer } from '../support/use-server.ts';
import { arrows, inTerminal, run } from './command.ts';

const live = await useServer('2031-03-05T12:00:00Z');

const DAILY = ['daily', '--api', live.url];

async function openContest() {
  const courier = await publisher(live, 'courier', { contest: true, timeLimitSeconds: 300 });
  const [puzzle] = (await live.client().getToday({ edition: 'courier' })).puzzles;
  const [{ tiles }] = await live.rows(`select tiles from puzzles where edition = 'courier'`);
  const moves = makeMoves(solve({ ...puzzle, tiles: JSON.parse(tiles) }).value.moves);
  const as = async (name) => ({ SLIDEBOARD_HOST_TOKEN: await courier.token(name, name) });
  return { courier, puzzle, moves, as };
}

test('a contest states its rules before the clock starts, goes on after a break, and allows one solve', async () => {
  const { courier, moves, as } = await openContest();
  const env = await as('Ada');
  const first = inTerminal(DAILY, { env });
  await first.prints(/300 seconds.*Press Enter/s);
  expect(await live.rows('select * from starts')).toEqual([]);
  first.type('\r');
  await first.shows('0 moves');
  first.type(arrows(moves.slice(0, 2)));
  await first.shows('2 moves');
  first.type('q');
  await first.ended;

  const second = inTerminal(DAILY, { env });
  await second.shows('2 moves');
  second.type(arrows(moves.slice(2)));
  expect((await second.ended).stdout).toContain('Rank 1 of 1');
  expect(await run(DAILY, moves, env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('one solve'),
  });
  expect((await run([...DAILY, '--edition', 'courier'], moves)).stderr).toContain('SLIDEBOARD_HOST_TOKEN');
  expect(await courier.ranked()).toEqual(['Ada']);
});

test('after midnight the terminal continues the clock that another device began, and starts no other', async () => {
  const { puzzle, moves, as } = await openContest();
  await live.travel('2031-03-05T23:58:00Z');
  const env = await as('Ada');
  await live.client(env.SLIDEBOARD_HOST_TOKEN).startPuzzle(puzzle.id);
  await live.travel('2031-03-06T00:01:00Z');
  expect(await run(DAILY, moves, env)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Rank 1 of 1'),
    stderr: expect.stringContaining('contest of 2031-03-05'),
  });
  expect(await live.rows('select puzzle_id as id from starts')).toEqual([{ id: puzzle.id }]);
});

test('a draw whose entrants a restore has lost is not called right', async () => {
  const { puzzle, moves, as } = await openContest();
  await run(DAILY, moves, await as('Ada'));
  await live.travel('2031-03-06T01:00:00Z');
  await live.rows(lostListOf(puzzle.id));
  expect(await live.client().getDraw(puzzle.id)).toMatchObject({ lost: true, total: 0, winner: null });
  expect(await run(['draw', puzzle.id, '--api', live.url])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('cannot be checked'),
  });
});

test('anyone can check a draw, and a server that cheats is caught', async () => {
  const { courier, puzzle, moves, as } = await openContest();
  for (const name of ['Ada', 'Bob']) expect((await run(DAILY, moves, await as(name))).code).toBe(0);
  const check = (api, ...more) => run(['draw', puzzle.id, '--api', api, ...more]);
  const { drawHash } = puzzle.contest;
  expect(await check(live.url)).toMatchObject({
    code: 3,
    stdout: expect.stringContaining(`--hash ${drawHash}`),
  });

  expect((await check(live.url, '--hash', '0'.repeat(64))).stderr).toContain('was promised');

  await live.travel('2031-03-06T01:00:00Z');
  const honest = {
    ...(await live.client().getDraw(puzzle.id)),
    ...(await live.client().getEntrants(puzzle.id)),
  };
  expect(await check(live.url, '--hash', drawHash.toUpperCase())).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(new RegExp(`is right: 2 entrants.*Winner: ${honest.winner.name}`, 's')),
  });
  expect((await check(live.url, '--hash', '0'.repeat(64))).stderr).toContain('was promised');

  const expired = { SLIDEBOARD_HOST_TOKEN: await courier.token('Cy', 'Cy', -60) };
  expect(await run(['draw', puzzle.id, '--api', live.url], '', expired)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/expired.*SLIDEBOARD_HOST_TOKEN/),
  });

  let lie = {};
  const liar = createServer((_, reply) => reply.end(JSON.stringify({ ...honest, ...lie })));
  await new Promise((listening) => liar.listen(0, '127.0.0.1', listening));
  onTestFinished(() => liar.close());
  for (const [change, words] of [
    [{ secret: 'another' }, 'was promised'],
    [{ entrants: [...honest.entrants, honest.entrants[0]] }, 'twice'],
    [{ order: honest.order.toReversed() }, 'Place 1'],
    [{ winner: honest.order[1].player }, 'The winner is not'],
  ]) {
    lie = change;
    expect(await check(`127.0.0.1:${liar.address().port}`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(words),
    });
  }
});
