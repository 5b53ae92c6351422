import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { unstable_getMiniflareWorkerOptions as optionsFor } from 'wrangler';
import { serve } from '../../cli/local/server.ts';
import { isOpen, startServer } from '../stress/server-process.ts';
import { freePort } from '../support/free-port.ts';
import { adminStatus, tokenIn } from '../support/operator.ts';
import { scratch } from '../support/scratch.ts';

const LONG = { timeout: 180_000 };

async function start(dataDir, port = undefined, more = {}) {
  const env = { DATA_DIR: dataDir, PORT: port ?? (await freePort()), ADMIN_TOKEN: '', ...more };
  const server = startServer(env);
  onTestFinished(() => server.kill());
  return { ...server, port: env.PORT };
}

async function expectRefusal(dataDir, cause) {
  const server = await start(dataDir);
  await expect(server.ready).rejects.toThrow();
  const { code, output } = await server.ended;
  expect(code).toBe(1);
  expect(output).toMatch(cause);
  return output;
}

const signUp = async ({ port }) =>
  (await fetch(`http://127.0.0.1:${port}/api/v1/players`, { method: 'POST', body: '{}' })).status;

test(
  'a folder takes one server at a time, and a killed server frees its folder and its port',
  LONG,
  async () => {
    const [folder, link] = [scratch(), join(scratch(), 'link')];
    symlinkSync(folder, link);
    const first = await start(folder);
    await first.ready;
    await expectRefusal(link, /Another Slideboard server is using/);
    expect(await signUp(first)).toBe(201);

    process.kill(first.pid, 'SIGKILL');
    await expect.poll(() => isOpen(first.port), { timeout: 30_000 }).toBe(false);
    const second = await start(folder, first.port);
    await second.ready;
    expect(await signUp(second)).toBe(201);
    process.kill(second.pid, 'SIGTERM');
    expect((await second.ended).output).not.toContain('workerd');
  },
);

test(
  'the server ends with the cause when workerd dies, and will not start on a ruined database',
  LONG,
  async () => {
    const folder = scratch();
    const server = await start(folder);
    await server.ready;
    process.kill(Number(execFileSync('pgrep', ['-x', '-P', `${server.pid}`, 'workerd'])), 'SIGKILL');
    expect(await server.ended).toEqual({
      code: 1,
      output: expect.stringMatching(/workerd, ended \(SIGKILL\)/),
    });

    for (const name of readdirSync(folder, { recursive: true })) {
      if (name.includes('.sqlite')) writeFileSync(join(folder, name), 'This is no database. '.repeat(100));
    }
    await expectRefusal(folder, `could not start, with its data in ${folder}`);
  },
);

test.each([
  ['a file', 'file', /DATA_DIR .*file cannot be used: it is a file/],
  ['inside a file', 'file/data', /DATA_DIR .*data cannot be used: .*not a directory/],
])('a DATA_DIR that is %s is refused in one line', LONG, async (_, path, cause) => {
  const folder = scratch();
  writeFileSync(join(folder, 'file'), '');
  expect(await expectRefusal(join(folder, path), cause)).not.toMatch(/^\s+at /m);
});

test.each([
  [
    'lacks a binding',
    /\[\[kv_namespaces]][^[]*/,
    '',
    /needs more.*\[\[kv_namespaces]]\nbinding = "PICTURES"/s,
  ],
  ['is no TOML', /$/, '[oops', /^Could not read wrangler.toml, at line \d+: /],
])('a clone whose wrangler.toml %s does not start, and says why', LONG, async (_, part, changed, cause) => {
  const clone = scratch();
  for (const name of ['cli', 'node_modules', 'scripts', 'tests', 'worker'])
    symlinkSync(resolve(name), join(clone, name));
  writeFileSync(join(clone, 'wrangler.toml'), readFileSync('wrangler.toml', 'utf8').replace(part, changed));
  const server = startServer({ DATA_DIR: 'data', PORT: await freePort() }, 'scripts/start.ts', clone);
  onTestFinished(() => server.kill());
  await expect(server.ready).rejects.toThrow();
  expect(await server.ended).toEqual({ code: 1, output: expect.stringMatching(cause) });
  expect(existsSync(join(clone, 'data'))).toBe(false);
});

test(
  'the first start makes a token and shows it, and later ones keep it, unless one is given',
  LONG,
  async () => {
    const folder = scratch();
    const stored = () => readFileSync(join(folder, 'admin-token'), 'utf8').trim();
    /** What a start prints, and what the stored token then gets from the operator's API. */
    async function startWith(env) {
      const server = await start(folder, undefined, env);
      await server.ready;
      const status = await adminStatus(`http://127.0.0.1:${server.port}`, stored());
      await server.kill();
      return { status, output: (await server.ended).output };
    }
    const first = await startWith({});
    expect([first.status, tokenIn(first.output)]).toEqual([200, stored()]);
    expect(statSync(join(folder, 'admin-token')).mode & 0o077).toBe(0);
    const second = await startWith({});
    expect([second.status, stored(), tokenIn(second.output)]).toEqual([
      200,
      tokenIn(first.output),
      undefined,
    ]);
    expect(await startWith({ ADMIN_TOKEN: 'off' })).toEqual({
      status: 404,
      output: expect.stringContaining('/admin is off'),
    });
  },
);

test.each([
  ['', 400],
  ['on', 201],
])('with LOOPBACK_WEBHOOKS="%s", a webhook to this machine gets %i', LONG, async (setting, status) => {
  const ADMIN_TOKEN = 'an-operator-token-of-32-characters';
  const server = await start(scratch(), undefined, { ADMIN_TOKEN, LOOPBACK_WEBHOOKS: setting });
  await server.ready;
  const url = `http://127.0.0.1:${server.port}`;
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  const body = JSON.stringify({ url: `${url}/nothing` });
  expect((await fetch(`${url}/admin/api/webhooks`, { method: 'POST', headers, body })).status).toBe(status);
});

test.each([
  [{}, 'refused'],
  [{ LOOPBACK_WEBHOOKS: 'on' }, 'reached'],
])('with %j, a connection to a name for this machine is %s', LONG, async (vars, outcome) => {
  const script = `export default {
    async fetch({ url }) {
      if (url.endsWith('/self')) return new Response('reached');
      return fetch(new URL('/self', url)).catch(() => new Response('refused'));
    },
  };`;
  const server = await serve({ script, vars, overrides: { durableObjects: {}, assets: undefined } });
  onTestFinished(server.stop);
  expect(await (await fetch(server.url)).text()).toBe(outcome);
});

test('the local database and pictures have the ids under which 1.1.0 stored them', () => {
  expect(optionsFor('wrangler.toml').workerOptions).toMatchObject({
    d1Databases: { DB: { id: 'local' } },
    kvNamespaces: { PICTURES: { id: 'local' } },
  });
});
