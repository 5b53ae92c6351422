// One Worker alone in a workerd process, with its D1 in another, so that the process's CPU time is the Worker's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const WORKERD = createRequire(import.meta.url)('workerd').default;

/** In place of a path, it asks for a cron run. */
export const CRON = '/cron';

/** Stands in for the bindings that a lone workerd lacks. The object of the hourly job answers from the other process. */
const ENTRY = `import worker from './worker.js';
const open = { limit: async () => ({ success: true }) };
const limits = { SIGN_IN_LIMIT: open, ADDRESS_WRITE_LIMIT: open, PLAYER_WRITE_LIMIT: open, LONG_WRITE_LIMIT: open };
const upkeep = ({ DB }) => ({ getByName: () => ({ run: () => DB.batch([DB.prepare('select 1')]) }) });
export default {
  async fetch(request, env, context) {
    if (!request.url.endsWith('${CRON}')) return worker.fetch(request, { ...env, ...limits }, context);
    await worker.scheduled({}, { ...env, UPKEEP: upkeep(env) }, context);
    return new Response();
  },
};`;

const config = (d1Port, zone) => `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "d1", external = (address = "127.0.0.1:${d1Port}", http = ())),
    (name = "main", worker = (
      modules = [(name = "entry.js", esModule = embed "entry.js"), (name = "worker.js", esModule = embed "worker.js")],
      compatibilityDate = "2026-04-01",
      bindings = [
        (name = "DAY_TIME_ZONE", text = "${zone}"),
        (name = "DB", wrapped = (moduleName = "cloudflare-internal:d1-api", innerBindings = [(name = "fetcher", service = "d1")]))
      ]))
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`;

/** Answers a D1 binding's requests from `db`. */
export async function serveD1(db) {
  const server = createServer(async (request, response) => {
    const queries = await json(request);
    const results = await db.batch(queries.map(({ sql, params }) => db.prepare(sql).bind(...params)));
    response.setHeader('Content-Type', 'application/json').end(JSON.stringify(results));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: server.address().port, stop: () => server.close() };
}

/** Starts `script` afresh and sends it one request. Gives the main thread's CPU time for each, in ms. */
export async function firstRequest(script, { d1Port, zone }, path, init) {
  const folder = mkdtempSync(join(tmpdir(), 'slideboard-cold-'));
  for (const [name, text] of Object.entries({
    'worker.js': script,
    'entry.js': ENTRY,
    'config.capnp': config(d1Port, zone),
  }))
    writeFileSync(join(folder, name), text);
  const child = spawn(WORKERD, ['serve', join(folder, 'config.capnp'), '--control-fd=3'], {
    stdio: ['ignore', 'inherit', 'inherit', 'pipe'],
  });
  const exited = once(child, 'exit');
  async function cpuAtRest() {
    await sleep(50);
    return Number(readFileSync(`/proc/${child.pid}/task/${child.pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;
  }
  try {
    const [listening] = await Promise.race([once(child.stdio[3], 'data'), exited]);
    const { port } = JSON.parse(listening);
    const startUp = await cpuAtRest();
    const response = await fetch(`http://127.0.0.1:${port}/api/v1${path}`, init);
    const body = await response.text();
    if (!response.ok) throw new Error(`${path}: ${response.status} ${body}`);
    return { startUp, request: (await cpuAtRest()) - startUp };
  } finally {
    child.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true });
  }
}
