import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { publisher, solutionIn } from '../support/publisher.ts';
import { useServer } from '../support/use-server.ts';
import { arrows, inTerminal, run, user } from './command.ts';

const live = await useServer('2031-03-05T12:00:00Z');

const DAILY = ['daily', '--api', live.url];
const RANKING = ['ranking', '--api', live.url];
const as = (token) => ({ SLIDEBOARD_HOST_TOKEN: token });
const files = () => readdirSync(user.folder).map((name) => readFileSync(join(user.folder, name), 'utf8'));

/** Makes `moves` in a terminal, and leaves the game there. */
async function begin(args, moves, env = {}) {
  const terminal = inTerminal([...DAILY, ...args], { env });
  await terminal.shows('Press Enter');
  terminal.type(`\r${arrows(moves)}`);
  await terminal.shows(`${moves.length} moves`);
  return terminal;
}

async function leave(terminal) {
  terminal.type('q');
  await terminal.ended;
}

test("a game of mini is kept beside the main one, and ranked in mini's ranking alone", async () => {
  const moves = await solutionIn(live, 'mini');
  await leave(await begin([], (await live.solution()).slice(0, 3)));
  await leave(await begin(['--edition', 'mini'], moves.slice(0, 2)));

  const resumed = inTerminal([...DAILY, '--edition', `${live.url}/play?edition=Mini`]);
  await resumed.shows(/Slideboard Mini 2031-03-05.*2 moves/s);
  resumed.type(arrows(moves.slice(2)));
  expect((await resumed.ended).stdout).toContain('Rank 1 of 1');

  const saved = JSON.parse(files()[0]);
  expect([saved.version, Object.keys(saved.games)]).toEqual([1, ['normal']]);
  expect((await run([...RANKING, '--edition', 'mini', '--me'])).stdout).toMatch(/^> 1 /m);
  expect((await run(RANKING)).stdout).toContain('0 players');
});

test('a host token plays as its reader, in its edition, and is not stored', async () => {
  const courier = await publisher(live);
  const token = await courier.token('reader-7', 'Ada');
  expect(await run(DAILY, await courier.solution(), as(token))).toMatchObject({ code: 0, stderr: '' });
  expect((await run([...RANKING, '--me'], '', as(token))).stdout).toMatch(/^> 1 .* Ada$/m);
  expect(await live.rows('select name from players')).toEqual([{ name: 'Ada' }]);
  for (const part of [...token.split('.'), 'reader-7']) expect(files().join()).not.toContain(part);
});

test("one reader's game and waiting solve are never another's", async () => {
  const courier = await publisher(live, 'courier', { players: 'anyone' });
  const moves = await courier.solution();
  const bob = as(await courier.token('2', 'Bob', 9000));
  const ada = await begin([], moves.slice(0, 2), as(await courier.token('1', 'Ada', 600)));
  // Each of these begins at the scramble.
  await leave(await begin([], moves.slice(0, 3), bob));
  await leave(await begin(['--edition', 'courier'], moves.slice(0, 4)));

  await live.travel('2031-03-05T13:00:00Z');
  ada.type(arrows(moves.slice(2)));
  expect((await ada.ended).stdout).toMatch(/token expired.*Your solve is kept/s);
  await run(DAILY, '', bob);
  await run([...DAILY, '--edition', 'courier']);
  expect(await courier.ranked()).toEqual([]);

  expect((await run(DAILY, '', as(await courier.token(1, 'Ada')))).stderr).toContain('was sent');
  expect(await courier.ranked()).toEqual(['Ada']);
});

test('without a token, a vouched edition is played unranked, and nothing is sent', async () => {
  const courier = await publisher(live);
  const { code, stdout, stderr } = await run(
    [...DAILY, '--edition', 'courier', '--json'],
    await courier.solution(),
  );
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { solved: true, ranked: false }]);
  expect(stderr).toContain('SLIDEBOARD_HOST_TOKEN');
  expect(await live.rows('select id from players')).toEqual([]);
  expect(JSON.parse(files()[0]).unsent).toEqual([]);
});

test('mistakes are named', async () => {
  const token = await (await publisher(live)).token('1');
  for (const [args, given, code, words] of [
    [['--edition', 'nowhere'], '', 1, 'No edition has this id'],
    [['--edition', ''], '', 2, 'needs the id'],
    [['--edition', 'mini', '--difficulty', 'easy'], '', 2, 'one puzzle a day'],
    [['--edition', 'mini'], token, 2, 'is for the edition "courier"'],
    [['--name', 'Eve'], token, 2, 'the host says who plays'],
    [[], 'nonsense', 2, 'must be a JWT'],
    [[], `${token.slice(0, -4)}AAAA`, 1, 'not signed with a signing secret'],
  ]) {
    expect(await run([...DAILY, ...args], 'R\n', as(given))).toMatchObject({
      code,
      stderr: expect.stringContaining(words),
    });
  }
});

test("a saved game's clock is right after the computer's clock was put back", async () => {
  const moves = await solutionIn(live, 'mini');
  await leave(await begin(['--edition', 'mini'], moves.slice(0, 2)));
  // As a run would have saved it whose clock was an hour fast.
  const saved = JSON.parse(files()[0]);
  const kept = saved.games['edition:mini'];
  kept.game.startedAt += 3_600_000;
  kept.savedAt += 3_600_000;
  kept.clockOffset -= 3_600_000;
  writeFileSync(join(user.folder, readdirSync(user.folder)[0]), JSON.stringify(saved));
  await live.travel('2031-03-05T12:10:30Z');

  const resumed = inTerminal([...DAILY, '--edition', 'mini']);
  await resumed.shows('2 moves');
  resumed.type(arrows(moves.slice(2)));
  expect((await resumed.ended).stdout).toMatch(/Solved in \d+ moves and 10:/);
});
