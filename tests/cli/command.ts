import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { buildSync } from 'esbuild';
import { spawn as spawnInTerminal } from 'node-pty';
import { expect, onTestFinished } from 'vitest';
import { scratch } from '../support/scratch.ts';

const bin = join(mkdtempSync(join(tmpdir(), 'slideboard-cli-')), 'slideboard.mjs');
buildSync({
  entryPoints: ['cli/main.ts'],
  outfile: bin,
  bundle: true,
  platform: 'node',
  format: 'esm',
  external: ['./init.ts', './serve.ts'],
});

let folder = '';

export const user = {
  /** An empty folder for each test: the command runs there, and keeps its files there. */
  get folder() {
    // The last test's has been removed.
    if (!existsSync(folder)) folder = scratch();
    return folder;
  },
};

const environment = (more) => ({
  PATH: process.env.PATH,
  TERM: 'xterm',
  SLIDEBOARD_HOME: user.folder,
  ...more,
});

function collect(child) {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => undefined);
  onTestFinished(() => void child.stdin.end());
  return { output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

/** Starts the command with pipes on every side. */
export function launch(args, env = {}) {
  const child = spawn(process.execPath, [bin, ...args], { cwd: user.folder, env: environment(env) });
  return { child, ...collect(child) };
}

export function run(args, input = '', env = {}) {
  const { child, ended } = launch(args, env);
  child.stdin.end(input);
  return ended;
}

/**
 * Runs its arguments, and tells their process id, their exit code and whether they left the terminal's modes
 * as they found them. It then waits, as a terminal that closes may drop the last of its output.
 */
const WATCHER = `trap : INT
modes=$(stty -g)
sh -c 'printf "<pid %s>" $$; exec "$@"' sh "$@"
code=$?
[ "$(stty -g)" = "$modes" ] && state=restored || state=changed
printf '<ended %s %s>' $code $state
exec cat >/dev/null`;

/** Starts the command in a real terminal. */
export function inTerminal(args, { columns = 80, rows = 24, env = {} } = {}) {
  const terminal = spawnInTerminal('sh', ['-c', WATCHER, 'sh', process.execPath, bin, ...args], {
    cols: columns,
    rows,
    cwd: user.folder,
    env: environment(env),
  });
  onTestFinished(() => terminal.kill());
  const output = { stdout: '' };
  const ended = new Promise((done) => {
    terminal.onData((text) => {
      output.stdout += text;
      const [, stdout, code, state] = /<pid \d+>(.*)<ended (\d+) (\w+)>/s.exec(output.stdout) ?? [];
      if (state) done({ code: Number(code), stdout, state });
    });
  });
  /** The game addresses whole lines, so the last write to each is what shows. */
  const screen = () => {
    const lines = [];
    for (const piece of output.stdout.split(/.\[(?=\d+;1H)/).slice(1)) {
      lines[Number.parseInt(piece, 10) - 1] = stripVTControlCharacters(piece.replace(/^\d+;1H/, ''));
    }
    return lines.join('\n').trimEnd();
  };
  const eventually = (read) => expect.poll(read, { timeout: 30_000 });
  return {
    screen,
    type: (keys) => terminal.write(keys),
    shows: (text) => eventually(screen).toMatch(text),
    prints: (text) => eventually(() => output.stdout).toMatch(text),
    signal: (name) => process.kill(Number(/<pid (\d+)>/.exec(output.stdout)[1]), name),
    ended: ended.then(({ code, stdout, state }) => ({
      code,
      stdout,
      restored:
        state === 'restored' &&
        stdout.lastIndexOf('[?1049l') >= stdout.lastIndexOf('[?1049h') &&
        stdout.lastIndexOf('[?25h') >= stdout.lastIndexOf('[?25l'),
    })),
  };
}

/** The arrow keys for moves of the blank: each pushes a tile the other way. */
export const arrows = (moves) =>
  [...moves].map((move) => `\x1b[${{ U: 'B', D: 'A', L: 'C', R: 'D' }[move]}`).join('');
