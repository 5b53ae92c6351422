// Someone who runs Slideboard from a folder of their own, with the real wrangler and a mock of Cloudflare's API.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { createClient } from '../../shared/client/index.ts';
import { makeMoves } from '../../shared/engine/index.ts';
import { solve } from '../../shared/solver/index.ts';
import { freePort } from './free-port.ts';
import { png } from './pictures.ts';

export const WRANGLER_DEV = 'npx wrangler dev --port $PORT --inspector-port 0';

/** A developer's own login, token and npm project must stay out. */
const INHERITED = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(?!config_(registry|cache)$)|CLOUDFLARE_|CF_|WRANGLER_|WORKERS_CI|CI$|ADMIN_TOKEN|VITEST|NODE_ENV)/.test(
        name,
      ),
  ),
);

/** What a clone would hold once the working tree is committed. */
export function copyWorkingTree(folder) {
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of String(files).split('\0').filter(existsSync)) cpSync(file, join(folder, file));
}

/** A wrangler.toml with the lines that a stopped command asked for. */
export function withAdvice(settings, advice) {
  const all = (pattern) => [...`${advice}\n\n`.matchAll(pattern)].map(([, lines]) => lines);
  const routes = all(/Add (".+") to the list assets.run_worker_first/g).map((route) => `${route}, `);
  const routed = settings.replace('run_worker_first = [', `$&${routes.join('')}`);
  return `${[...all(/first line:\n\n(.+)/g), routed, ...all(/Add:\n\n(.+?)\n\n/gs)].join('\n\n')}\n`;
}

/** Commands run in `folder`, under the Node at `node`, and every wrangler among them talks to `cloud`. */
export function operatorIn(folder, cloud, node = process.execPath) {
  mkdirSync(folder, { recursive: true });

  function begin(line, env) {
    const child = spawn('sh', ['-c', line], {
      cwd: folder,
      env: {
        ...INHERITED,
        PATH: [dirname(node), process.env.PATH].join(delimiter),
        XDG_CONFIG_HOME: join(folder, '.wrangler/home'),
        npm_config_audit: 'false',
        npm_config_update_notifier: 'false',
        NO_COLOR: '1',
        ...cloud.env,
        ...env,
      },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    const run = { child, output: '', closed: once(child, 'close') };
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        run.output += chunk;
        child.emit('output');
      });
    }
    return run;
  }

  const self = {
    folder,
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    write: (path, text) => writeFileSync(join(folder, path), text),
    edit(path, from, to) {
      expect(self.read(path)).toMatch(from);
      self.write(path, self.read(path).replace(from, to));
    },
    async attempt(line, env = {}) {
      const run = begin(line, env);
      const [code] = await run.closed;
      return { code, output: run.output };
    },
    /** Gives the output of a command that must succeed. */
    async run(line, env = {}) {
      const { code, output } = await self.attempt(line, env);
      expect(code, `${line}\n${output}`).toBe(0);
      return output;
    },
    /** Runs `npm start`, or `WRANGLER_DEV`, until it is stopped or the test ends. */
    async serve(line, env = {}) {
      const PORT = await freePort();
      const run = begin(line, { PORT, ...env });
      async function stop() {
        if (run.child.exitCode === null && !run.child.signalCode) process.kill(-run.child.pid);
        await run.closed;
      }
      onTestFinished(stop);
      await new Promise((serving, failed) => {
        run.child.on('output', () => /(Slideboard is at|Ready on) http/.test(run.output) && serving());
        run.closed.then(() => failed(new Error(run.output)));
      });
      return { url: `http://localhost:${PORT}`, output: run.output, stop };
    },
    /** Makes the changes to wrangler.toml that a stopped command asked for, and runs what it said to run. */
    async follow(advice) {
      self.write('wrangler.toml', withAdvice(self.read('wrangler.toml'), advice));
      for (const [, line] of advice.matchAll(/Then run `(.+?)`/g)) await self.run(line);
    },
  };
  return self;
}

/** A new player solves today's easy puzzle. Gives the names in its ranking. */
export async function playAs(api, name) {
  const client = createClient({ api });
  const puzzle = await client.getDailyPuzzle({ difficulty: 'easy' });
  await client.createPlayer(name);
  const score = await client.submitScore(puzzle.id, { moves: makeMoves(solve(puzzle).value.moves) });
  const { entries } = await client.getRanking('daily', {
    difficulty: 'easy',
    around: (await client.getMe()).id,
  });
  expect(score.total).toBe(entries.length);
  return entries.map(({ player }) => player.name).sort();
}

/** The token that a first start or deploy printed. */
export const tokenIn = (output) => /^ {2}([0-9a-f]{64})$/m.exec(output)?.[1];

export async function adminStatus(api, token) {
  return (await fetch(`${api}/admin/api/editions`, { headers: { Authorization: `Bearer ${token}` } })).status;
}

/** Uploads a picture to a new edition, and gives its path. */
export async function addPicture(api, adminToken) {
  async function post(path, token, body) {
    const reply = await fetch(api + path, {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}` },
      body,
    });
    expect(reply.status).toBe(201);
    return reply.json();
  }
  const { editorKey } = await post(
    '/admin/api/editions',
    adminToken,
    '{"id": "courier", "title": "The Courier"}',
  );
  return `/pictures/${(await post('/api/v1/editions/courier/pictures', editorKey, png())).id}`;
}
