import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeBoard, scramble, shuffle } from '../../shared/engine/index.ts';
import { launch, run, user } from './command.ts';

const BOARD = '1 2 3/4 5 6/0 7 8';
const ROWS = 'Mein Rätsel\r\n1;2;3\r\n4;5;6\r\n_;7;8\r\n';

test('solve prints its JSON on one line, and only the moves into a pipe', async () => {
  expect(await run(['solve', BOARD, '--json'])).toEqual({
    code: 0,
    stdout: '{"moves": "RR", "moveCount": 2, "optimal": true}\n',
    stderr: '',
  });
  expect((await run(['solve', ...BOARD.split(' ')])).stdout).toBe('RR\n');
  expect((await run(['solve', '- 1/3 2', '--notation=TILE'])).stdout).toBe('LU\n');
  expect((await run(['solve'], '{"width":3,"height":2,"tiles":[1,2,3,0,4,5]}')).stdout).toBe('RR\n');
});

test.each([
  ['UTF-8 with a mark', Buffer.from(`\ufeff${ROWS}`)],
  ['Latin-1', Buffer.from(`${ROWS}# café, 20°`, 'latin1')],
  ['Windows-1252', Buffer.from(ROWS.replaceAll(';', '\xa0'), 'latin1')],
  ['UTF-16LE', Buffer.from(`\ufeff${ROWS}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${ROWS}`, 'utf16le').swap16()],
  ['UTF-16 with no mark', Buffer.from(ROWS, 'utf16le')],
])('a board in %s is read from a file and from standard input', async (_, bytes) => {
  writeFileSync(join(user.folder, 'board.csv'), bytes);
  expect((await run(['solve', 'board.csv'])).stdout).toBe('RR\n');
  expect((await run(['verify', '-', 'RR'], bytes)).stdout).toBe('Solved in 2 moves.\n');
});

test('a scramble is that of the engine, and a quick solution of it verifies', async () => {
  const drawn = await run(['scramble', '--size', '6x5', '--seed', '-7', '--difficulty', 'Random']);
  expect(drawn.stdout.trim()).toBe(makeBoard(shuffle('-7', { width: 6, height: 5 })));
  const { moves, moveCount, optimal } = JSON.parse((await run(['solve', '--json'], drawn.stdout)).stdout);
  expect(optimal).toBe(false);
  const verified = await run(['verify', drawn.stdout, '--json'], moves);
  expect(JSON.parse(verified.stdout)).toEqual({ solved: true, moveCount });
  const { seed, tiles } = JSON.parse((await run(['scramble', '--json'])).stdout);
  expect(tiles).toEqual(scramble({ seed }).tiles);
});

test('--kind deals the same graded board in scramble and in play', async () => {
  const options = ['--size', '3', '--seed', 'otter', '--kind', 'graded', '--json'];
  const board = scramble({ seed: 'otter', width: 3, kind: 'graded' });
  expect(JSON.parse((await run(['scramble', ...options])).stdout)).toMatchObject({
    kind: 'graded',
    ...board,
  });
  expect(JSON.parse((await run(['play', ...options])).stdout).board).toEqual(board);
});

test.each([
  [['solve', '2 1/3 0'], 1, 'not_solved', /unsolvable/],
  [['verify', BOARD, 'R'], 1, 'not_solved', /not solved/],
  [['verify', BOARD, 'L2'], 1, 'illegal_move', /tile notation/],
  [['verify', BOARD, 'what'], 2, 'invalid_moves', /not a move/],
  [['verify'], 2, 'invalid_request', /a board and its moves/],
  [['solve', 'board.txt'], 2, 'invalid_request', /no file "board.txt"/],
  [['solve', '.'], 2, 'invalid_request', /cannot be read/],
  [['solve', BOARD, '--fast'], 2, 'invalid_request', /no option --fast/],
  [['scramble', '--seed'], 2, 'invalid_request', /needs a value/],
  [['scramble', '--size', '11'], 2, 'invalid_request', /2 to 10/],
  [['scramble', '--kind', 'wild'], 2, 'invalid_request', /walk, graded/],
  [['scramble', '--kind', 'graded', '--difficulty', 'random'], 2, 'invalid_request', /--kind goes with/],
  [['play', BOARD, '--kind', 'graded'], 2, 'invalid_request', /make a new board/],
  [['play', '0 1/2 3'], 2, 'invalid_request', /unsolvable.*blank last.*blank-first/],
  [['ranking', '--api', 'ftp://127.0.0.1'], 2, 'invalid_request', /web address/],
  [['constructor'], 2, 'invalid_request', /no command/],
])('%j fails with its cause, as text or as JSON', async (args, exit, code, cause) => {
  const [text, json] = await Promise.all([run(args), run([...args, '--json'])]);
  expect(text).toEqual({ code: exit, stdout: '', stderr: expect.stringMatching(cause) });
  expect(json).toMatchObject({ code: exit, stderr: '' });
  expect(JSON.parse(json.stdout)).toMatchObject({ code, detail: expect.stringMatching(cause) });
});

test('input far longer than a board is refused', async () => {
  expect(await run(['solve'], '1 '.repeat(1e6))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/far longer/),
  });
});

test('the help of each command names every option that it takes', async () => {
  for (const command of ['play', 'daily', 'ranking', 'scramble', 'solve', 'verify']) {
    const [help, refusal] = await Promise.all([run([command, '--help']), run([command, '--nothing'])]);
    const taken = refusal.stderr.split('takes')[1].match(/--[a-z-]+/g);
    expect(help.stdout.match(/(?<=^ {2})--[a-z-]+/gm).sort()).toEqual(taken.sort());
  }
});

test('piped play takes a move a line, counts an undo, and skips a line that it cannot play', async () => {
  const { code, stdout, stderr } = await run(['play', BOARD, '--json'], 'up\r\nundo\n\nL\nhint\n7\nR\nU\n');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ solved: true, moves: 'UDRR', moveCount: 4 });
  expect(stderr).toMatch(/Line 4 is skipped.*left border.\nSlide 7 left: 2 moves to go/);
  expect((await run(['play', BOARD, '--notation', 'tile'], 'L\nL')).stdout).toMatch(/Solved in 2 moves/);
  expect(await run(['play', BOARD], 'R')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('"1 2 3/4 5 6/7 0 8"'),
  });
});

test('piped play stops at an endless line while its input is still open, and at an endless game', async () => {
  const { child, ended } = launch(['play', BOARD]);
  child.stdin.write(' '.repeat(2e6));
  expect(await ended).toMatchObject({ code: 2, stderr: expect.stringMatching(/A line.*limit is 1 MB/) });
  expect(await run(['play', BOARD], `${'UD'.repeat(5000)}\n`.repeat(101))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/ends after 1,000,000 moves/),
  });
});

test('a line of piped play may end in CR, LF or a CRLF that arrives in two parts', async () => {
  const { child, output, ended } = launch(['play', BOARD]);
  child.stdin.write('U\rD\r');
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('2 moves');
  child.stdin.end('\nL\nRR');
  expect(await ended).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Line 3 is skipped/) });
});

test('play ends when solved, or when its reader leaves, though its input stays open', async () => {
  const solved = launch(['play', BOARD]);
  solved.child.stdin.write('RR\n');
  expect((await solved.ended).code).toBe(0);
  const unread = launch(['play', BOARD]);
  unread.child.stdout.destroy();
  expect(await unread.ended).toMatchObject({ code: 0, stderr: '' });
});

test('from a clone, a relative path starts where the command was typed', () => {
  writeFileSync(join(user.folder, 'board.txt'), BOARD);
  const args = ['--prefix', process.cwd(), 'run', '-s', 'slideboard', '--', 'solve', 'board.txt'];
  expect(spawnSync('npm', args, { cwd: user.folder, encoding: 'utf8' }).stdout).toBe('RR\n');
});
