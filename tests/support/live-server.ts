import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unstable_readConfig as readConfig } from 'wrangler';
import { migrate } from '../../cli/local/migrate.ts';
import { serve } from '../../cli/local/server.ts';
import { bundleWorker } from '../../scripts/build/worker.ts';
import { createClient } from '../../shared/client/index.ts';
import { dump } from './dump.ts';
import { freePort } from './free-port.ts';
import { padded } from './moves.ts';
import { greet, raceClient, UPGRADE } from './race-client.ts';
import { JUDGE_PLAYERS, TRUST_PLAYERS } from './trust.ts';

export const ADMIN_TOKEN = 'an-operator-token-of-32-characters';

export const UNLIMITED = Object.fromEntries(
  ['SIGN_IN', 'ADDRESS_WRITE', 'PLAYER_WRITE', 'LONG_WRITE', 'ADMIN'].map((name) => [
    `${name}_LIMIT`,
    { simple: { limit: 1e9, period: 60 } },
  ]),
);

const FLAGS = [...readConfig({ config: 'wrangler.toml' }).compatibility_flags, 'unsafe_module'];

/** By entry point. */
const bundles = {};

/** The whole product on a loopback port, with a database on disk and a clock that can be set. */
export async function liveServer(vars = {}, entry = 'tests/support/clocked-worker.ts') {
  bundles[entry] ??= await bundleWorker(entry);
  const options = {
    script: bundles[entry],
    port: await freePort(),
    dataDir: mkdtempSync(join(tmpdir(), 'slideboard-')),
    vars: { ADMIN_TOKEN, ...vars },
    overrides: { ratelimits: UNLIMITED, compatibilityFlags: FLAGS },
  };
  let server = await serve(options);
  const { url } = server;
  let [offset, skipped] = [0, 0];
  let seed = '';
  let settings = 0;
  /** Whether it is paused, or runs with other variables than at first. */
  let isAltered = false;

  async function control(path, input) {
    const reply = await fetch(`${url}/test${path}`, { method: 'POST', body: JSON.stringify(input) });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  }
  // Each setting starts a new stream, or a restarted server would hand out its ids a second time.
  const setClock = () => control('/clock', { offset, seed: seed && `${seed} ${settings++}` });
  const rows = (sql, ...values) => control('/rows', { sql, values });
  const migrated = await dump({ rows });
  await rows(TRUST_PLAYERS);

  async function wipe(sql) {
    await control('/wipe', {});
    skipped = 0;
    for (const file of readdirSync(options.dataDir, { recursive: true, encoding: 'utf8' }))
      if (/[0-9a-f]{64}\.sqlite/.test(file)) rmSync(join(options.dataDir, file), { force: true });
    await rows(sql);
  }

  const live = {
    url,
    dataDir: options.dataDir,
    now: () => Date.now() + skipped + offset,
    today: () => new Date(live.now()).toISOString().slice(0, 10),
    client: (token?) => createClient({ api: url, token }),
    rows,
    /** Sets the clock of requests. Durable Objects keep theirs, so no deadline rings. */
    travel(instant) {
      offset = instant ? Date.parse(instant) - Date.now() - skipped : 0;
      return setClock();
    },
    /** Lets time pass at once for requests and Durable Objects alike. Alarms ring that much sooner. */
    skip(ms) {
      skipped += ms;
      return control('/skip', { ms });
    },
    /** Empties D1, KV and every Durable Object, seeds the boards, and sets the clock, by default to the real time. */
    async reset(newSeed, instant?) {
      if (isAltered) await live.restart();
      [seed, settings] = [newSeed, 0];
      await wipe(migrated.sql);
      await rows(TRUST_PLAYERS);
      await live.travel(instant);
    },
    /** Puts an old database in the place of all that is stored, and migrates it as `npm start` would. */
    async upgradeFrom(sql) {
      await wipe(sql.trim());
      await migrate(server.db, 'migrations');
      await rows(TRUST_PLAYERS);
      await setClock();
    },
    /** Until the next reset, solves can set their players apart. */
    judgePlayers: () => rows(JUDGE_PLAYERS),
    /** Today's solution, which only the database knows, made `extra` moves longer. */
    async solution(difficulty = 'normal', extra = 0) {
      const { id } = await live.client().getDailyPuzzle({ difficulty });
      return padded((await live.rows('select solution from puzzles where id = ?', id))[0].solution, extra);
    },
    /** A new player who has solved today's puzzle through the API. */
    async solver(name?, extra = 0, { difficulty = 'normal', ...more } = {}) {
      const client = live.client();
      const player = await client.createPlayer(name);
      const moves = await live.solution(difficulty, extra);
      await client.submitScore(`${live.today()}-${difficulty}`, { moves, ...more });
      return { ...player, client };
    },
    /** The operator's change to a player or a score. */
    async moderate(path, changes) {
      const reply = await fetch(`${url}/admin/api${path}`, {
        method: 'PATCH',
        headers: { Authorization: `Bearer ${ADMIN_TOKEN}`, 'Content-Type': 'application/json' },
        body: JSON.stringify(changes),
      });
      if (!reply.ok) throw new Error(await reply.text());
    },
    /** A client of a race room, past its `hello`. */
    async racer(code, hello) {
      const address = `${url}/api/v1/rooms/${code}/socket`;
      return greet(raceClient(await server.runtime.dispatchFetch(address, UPGRADE)), hello);
    },
    runtime: () => server.runtime,
    async pause() {
      isAltered = true;
      await server?.stop();
      server = null;
    },
    /** `changes` are variables for this run only. */
    async resume(changes = {}) {
      server = await serve({
        ...options,
        vars: { ...options.vars, ...changes, SKIPPED_MS: String(skipped) },
      });
      isAltered = Object.keys(changes).length > 0;
      await setClock();
    },
    async restart(changes?) {
      await live.pause();
      await live.resume(changes);
    },
    async stop() {
      await live.pause();
      rmSync(options.dataDir, { recursive: true, force: true });
    },
  };
  return live;
}
