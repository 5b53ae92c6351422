import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useServer } from '../support/use-server.ts';
import { arrows, inTerminal, launch, run, user } from './command.ts';

const live = await useServer('2031-03-05T12:00:00Z');

const api = ['--api', live.url];
const daily = (args = [], input = '', env = {}) => run(['daily', ...api, ...args], input, env);
const file = () => join(user.folder, `${encodeURIComponent(live.url)}.json`);
const saved = () => JSON.parse(readFileSync(file(), 'utf8'));
const lines = async (extra = 0) => `${[...(await live.solution('normal', extra))].join('\n')}\n`;
const ranked = async (query?) =>
  (await live.client().getRanking('daily', { around: saved().player.id, ...query })).me;

test('a piped solve is ranked, and the code signs the same player in elsewhere', async () => {
  const first = JSON.parse((await daily(['--json', '--name', 'Ada'], await lines(2))).stdout);
  expect(first).toMatchObject({ solved: true, puzzleId: '2031-03-05-normal', rank: 1, total: 1 });
  expect((await daily([], await lines())).stdout).toMatch(/Rank 1 of 1/);
  expect(await ranked()).toMatchObject({ player: { name: 'Ada' }, moveCount: first.moveCount - 2 });
  expect(statSync(file()).mode & 0o777).toBe(0o600);
  const { stdout: code } = await daily(['--show-code']);
  expect((await live.client().signIn(code)).id).toBe(saved().player.id);
});

test('a game in a terminal has no hint, survives Ctrl-C and midnight, and is played to the end', async () => {
  await live.travel('2031-03-05T23:50:00Z');
  const moves = await live.solution();
  const before = inTerminal(['daily', ...api]);
  await before.shows('Press Enter');
  before.type(`\r${arrows(moves.slice(0, 5))}h`);
  await before.shows(/5 moves.*no hints/s);
  before.type('\x03');
  expect(await before.ended).toMatchObject({ code: 130, restored: true });

  await live.travel('2031-03-06T00:10:00Z');
  const after = inTerminal(['daily', ...api]);
  await after.shows(/2031-03-05.*5 moves/s);
  after.type(arrows(moves.slice(5)));
  expect(await after.ended).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Rank 1 of 1.*Ranked time/s),
  });
  expect(saved()).toMatchObject({ unsent: [] });
  expect(saved().games).toEqual({});
});

test('a game whose puzzle has closed gives way to that of today', async () => {
  const before = inTerminal(['daily', ...api]);
  await before.shows('Press Enter');
  before.type('\rq');
  expect((await before.ended).stdout).toContain('The game is kept');
  await live.travel('2031-03-06T12:00:00Z');
  const after = inTerminal(['daily', ...api]);
  await after.shows(/2031-03-06.*Press Enter/s);
});

test('a solve that cannot be sent is kept, and the next run sends it', async () => {
  const moves = await lines();
  const { child, output, ended } = launch(['daily', ...api]);
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('0 moves');
  await live.pause();
  child.stdin.end(moves);
  const offline = await ended.finally(() => live.resume());
  expect(offline).toMatchObject({ code: 3, stderr: expect.stringContaining('Your solve is kept') });
  expect((await daily()).stderr).toMatch(/was sent.*Rank 1 of 1/);
  expect(saved().unsent).toEqual([]);
});

test('a kept solve whose puzzle has closed is not ranked, and keeps the streak', async () => {
  const player = await live.client().createPlayer('Ada');
  const unsent = [{ puzzleId: '2031-03-05-normal', moves: await live.solution() }];
  writeFileSync(file(), JSON.stringify({ version: 1, player, formerPlayers: [], games: {}, unsent }));
  await live.travel('2031-03-06T12:00:00Z');
  expect((await daily()).stderr).toMatch(/not ranked. It keeps your streak/);
  expect(saved().unsent).toEqual([]);
  expect(await live.client().getPlayerStats(player.id)).toMatchObject({ solved: 0, currentStreak: 1 });
});

test('a solve is sent though nobody reads the output', async () => {
  const { child, ended } = launch(['daily', ...api]);
  child.stdout.destroy();
  child.stdin.end(await lines());
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
  expect(await ranked()).toMatchObject({ rank: 1 });
});

test('a recovery code is taken unseen, piped or from the environment, and no former one is lost', async () => {
  const [ada, bo, cy] = await Promise.all(
    ['Ada', 'Bo', 'Cy'].map((name) => live.client().createPlayer(name)),
  );
  const terminal = inTerminal(['daily', ...api, '--code', '-']);
  await terminal.prints('Recovery code: ');
  terminal.type(`${ada.recoveryCode}\r`);
  await terminal.shows('Press Enter');
  terminal.type('q');
  const { stdout, restored } = await terminal.ended;
  expect([stdout.includes('Signed in as Ada'), stdout.includes(ada.recoveryCode), restored]).toEqual([
    true,
    false,
    true,
  ]);

  expect((await daily(['--code', '-'], `${bo.recoveryCode.toLowerCase()}\n`)).code).toBe(0);
  await daily([], await lines(), { SLIDEBOARD_CODE: cy.recoveryCode });
  expect((await ranked()).player.id).toBe(cy.id);
  expect(saved().formerPlayers.map(({ name }) => name)).toEqual(['Ada', 'Bo']);
  expect((await daily(['--code', 'AAAA-AAAA-AAAA-AAAA-AAAA'])).code).toBe(1);
  expect(saved().player.id).toBe(cy.id);
});

test('a code that another device has replaced is not shown', async () => {
  const elsewhere = live.client();
  await elsewhere.signIn((await daily(['--name', 'Ada', '--show-code'])).stdout);
  await elsewhere.replaceRecoveryCode();
  expect(await daily(['--show-code'])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/replaced/),
  });
});

test('after a worse retry, the rank stands beside the figures of the best solve', async () => {
  await daily([], await lines());
  expect((await daily([], await lines(20))).stdout).toContain(
    '75 points.\nYour best stands: 60 moves, 100 points. Rank 1 of 1.',
  );
});

test('a terminal that was signed out says what to do', async () => {
  const elsewhere = live.client();
  await elsewhere.signIn((await daily(['--name', 'Ada', '--show-code'])).stdout);
  await elsewhere.signOutOthers();
  expect(await daily([], await lines())).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/signed out/),
  });
  expect((await daily(['--new-player'], await lines())).code).toBe(0);
});

test('a league is joined by its link, and a wrong one is refused before the game', async () => {
  const { id } = await (await live.solver('Bo')).client.createLeague('Office');
  const { stdout } = await daily(['--league', `${live.url}/play?league=${id}`], await lines());
  expect(stdout).toMatch(/Rank 1 of \d in the league/);
  expect(await ranked({ league: id })).toMatchObject({ rank: 1 });
  expect(await daily(['--league', 'nothing'], await lines())).toMatchObject({ code: 1, stdout: '' });
});

test('a player who has solved already joins a league at once, with that solve', async () => {
  const { id } = await (await live.solver('Owner')).client.createLeague('Club');
  await daily([], await lines());
  expect((await daily(['--league', id])).stderr).toContain('You are in the league Club.');
  expect(await ranked({ league: id })).toMatchObject({ rank: 1 });
});

test('a link in --api gives its edition, and a link of another server asks for --api', async () => {
  const { stdout } = await run(['daily', '--json', '--api', `${live.url}/play?edition=mini`]);
  expect(JSON.parse(stdout).puzzleId).toBe((await live.client().getDailyPuzzle({ edition: 'mini' })).id);
  expect(await run(['ranking', '--edition', `${live.url}/play?edition=mini`])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`--api ${live.url}`),
  });
});

test("a waiting solve and a saved game stay their player's when another one plays here", async () => {
  const game = inTerminal(['daily', ...api, '--name', 'Alice', '--difficulty', 'easy']);
  await game.shows('Press Enter');
  game.type(`\r${arrows((await live.solution('easy')).slice(0, 5))}q`);
  await game.ended;
  const { player: alice, games } = saved();
  const unsent = [{ puzzleId: '2031-03-05-normal', moves: await live.solution() }];
  writeFileSync(file(), JSON.stringify({ ...saved(), unsent }));

  expect((await daily(['--new-player', '--name', 'Bob'])).stderr).toContain(
    'go on when they sign in here again',
  );
  const scores = await live.rows('select player_id as id from scores');
  expect([saved().games, scores]).toEqual([{}, [{ id: alice.id }]]);
  await daily(['--code', alice.recoveryCode]);
  expect([saved().games, (await ranked()).player.name]).toEqual([games, 'Alice']);
});

test('a solve that its signed-out player cannot send waits for them, and is never sent as the next', async () => {
  await daily(['--name', 'Alice']);
  const { player: alice } = saved();
  const unsent = [{ puzzleId: '2031-03-05-normal', moves: await live.solution() }];
  writeFileSync(file(), JSON.stringify({ ...saved(), player: { ...alice, token: 'ended' }, unsent }));
  await daily(['--new-player']);
  expect(await live.rows('select 1 from scores')).toEqual([]);
  await daily(['--code', alice.recoveryCode]);
  expect((await ranked()).player.name).toBe('Alice');
});

test('a game stays its player’s when a second terminal becomes someone else', async () => {
  const moves = await live.solution();
  const game = inTerminal(['daily', ...api, '--name', 'Alice']);
  await game.shows('Press Enter');
  game.type(`\r${arrows(moves.slice(0, 5))}`);
  await game.shows('5 moves');
  await daily(['--new-player', '--name', 'Bob']);
  game.type(arrows(moves.slice(5)));
  await game.ended;
  const { entries } = await live.client().getRanking('daily', { around: saved().player.id });
  expect([entries.map(({ player }) => player.name), saved().games]).toEqual([['Alice'], {}]);
});

test("a key that does nothing does not save over another terminal's game", async () => {
  await daily(['--name', 'Ada']);
  const [idle, busy] = [inTerminal(['daily', ...api]), inTerminal(['daily', ...api])];
  for (const terminal of [idle, busy]) await terminal.shows('Press Enter');
  idle.type('\r');
  await expect.poll(() => saved().games.normal).toBeTruthy();
  busy.type(`\r${arrows((await live.solution()).slice(0, 5))}q`);
  await busy.ended;
  const { games } = saved();
  idle.type('xq');
  await idle.ended;
  expect(saved().games).toEqual(games);
});

test('a waiting solve that is refused is not headlined as delivered', async () => {
  await daily(['--name', 'Ada']);
  const unsent = [{ puzzleId: '2031-03-05-normal', moves: await live.solution() }];
  writeFileSync(file(), JSON.stringify({ ...saved(), unsent }));
  await live.travel('2031-03-09T12:00:00Z');
  const game = inTerminal(['daily', ...api]);
  await game.shows('A waiting solve was refused.');
  game.type('q');
  await game.ended;
});

test('a file of version 1 opens, and keeps the fields that this release does not know', async () => {
  const player = await live.client().createPlayer('Ada');
  const unsent = [{ puzzleId: '2031-03-05-normal', moves: await live.solution() }];
  writeFileSync(
    file(),
    JSON.stringify({ version: 1, player, formerPlayers: [], games: {}, unsent, later: 7 }),
  );
  await daily();
  expect(await ranked()).toMatchObject({ player: { name: 'Ada' } });
  expect(saved()).toMatchObject({ later: 7, unsent: [] });
});

test.each([
  ['{"version": 2}', /later release/],
  ['{"version": 1, "pla', /damaged/],
  ['null', /damaged/],
])('the file %s is named and left alone', async (text, cause) => {
  writeFileSync(file(), text);
  expect(await daily()).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  expect(readFileSync(file(), 'utf8')).toBe(text);
});

test('a ranking marks the player and pages, and a name carries no escape code', async () => {
  const { id } = await live.solver('Bo', 2);
  await daily(['--name', 'Ada'], await lines());
  const name = 'B\x1b[2J\x9b\n\u202eo';
  await live.rows('update players set name = ? where id = ?', name, id);
  const ranking = (...args) => run(['ranking', '--api', live.url.replace('http://', ''), ...args]);

  expect((await ranking('--me')).stdout).toMatch(
    /^2031-03-05-normal: 2 players\n> 1 .* Ada\n {2}2 .* B�\[2J���o\n/,
  );
  const { stdout } = await ranking('all-time', '--json');
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(stdout).entries.map(({ player }) => player.name)).toContain(name);
  const cursor = /--cursor (\S+)/.exec((await ranking('--limit', '1')).stdout)[1];
  expect((await ranking('--cursor', cursor)).stdout).toMatch(/players\n {2}2 /);
});

test('a solve ends with a challenge to share, and the ranking lists people, everyone or friends', async () => {
  const { stdout } = await daily(['--name', 'Mum'], await lines(28));
  const [, code] = /88 moves · Par: 60.*Row 1: \d+.*First solve\n\S+\/play\?slideboard=(\S+)/s.exec(stdout);
  const kid = await live.solver('Kid', 4);
  await kid.client.addFriend(code);
  await live.moderate(`/players/${kid.id}`, { setApart: true });
  const ranking = async (...more) => (await run(['ranking', '--api', live.url, '--me', ...more])).stdout;
  expect(await ranking()).toMatch(/^(?!.*Kid).*1 more with --among everyone/s);
  expect(await ranking('--among', 'everyone')).toContain('Kid');
  expect(await ranking('--among', 'friends')).toMatch(/2 players.*Kid.*Mum/s);
});
