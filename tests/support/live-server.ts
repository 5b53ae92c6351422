import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from '../../cli/local/server.ts';
import { bundleWorker } from '../../scripts/build/worker.ts';
import { createClient } from '../../shared/client/index.ts';
import { builtInEditions } from './built-in-editions.ts';
import { padded } from './moves.ts';
import { greet, raceClient, UPGRADE } from './race-client.ts';

export const ADMIN_TOKEN = 'an-operator-token-of-32-characters';

export const UNLIMITED = Object.fromEntries(
  ['SIGN_IN', 'ADDRESS_WRITE', 'PLAYER_WRITE', 'LONG_WRITE', 'ADMIN'].map((name) => [
    `${name}_LIMIT`,
    { simple: { limit: 1e9, period: 60 } },
  ]),
);

const SEEDING = builtInEditions(
  readFileSync('migrations/0015_built_in_editions.sql', 'utf8').split('--> statement-breakpoint'),
);

/** By entry point. The files of the browser tests share them. */
const bundles = {};

/** The whole product on a loopback port, with a database on disk and a clock that can be set. */
export async function liveServer(vars = {}, entry = 'tests/support/clocked-worker.ts') {
  bundles[entry] ??= await bundleWorker(entry);
  const options = {
    script: bundles[entry],
    dataDir: mkdtempSync(join(tmpdir(), 'slideboard-')),
    vars: { ADMIN_TOKEN, ...vars },
    overrides: { ratelimits: UNLIMITED },
  };
  let server = await serve(options);
  let offset = 0;
  const { url } = server;
  let seed = '';
  let settings = 0;
  // Each setting starts a new stream, or a restarted server would hand out its ids a second time.
  async function setClock() {
    const query = new URLSearchParams({ offset, seed: seed && `${seed} ${settings++}` });
    await (await fetch(`${url}/clock?${query}`)).text();
  }

  const live = {
    url,
    now: () => Date.now() + offset,
    today: () => new Date(live.now()).toISOString().slice(0, 10),
    client: (token?) => createClient({ api: url, token }),
    async rows(sql, ...values) {
      const statement = server.db.prepare(sql).bind(...values);
      return (await statement.all()).results;
    },
    travel(instant) {
      offset = instant ? Date.parse(instant) - Date.now() : 0;
      return setClock();
    },
    /** Empties the database, seeds the boards, and sets the clock; with no instant, to the real time. */
    async reset(newSeed, instant?) {
      [seed, settings] = [newSeed, 0];
      const tables = await live.rows(`select name from sqlite_master where type = 'table'`);
      const ours = tables.filter(({ name }) => !/^(_cf|sqlite_|d1_)/.test(name));
      const emptying = ours.map(({ name }) => `delete from ${name}`);
      await server.db.batch([...emptying, SEEDING].map((statement) => server.db.prepare(statement)));
      await live.travel(instant);
    },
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
    pause: () => server.stop(),
    /** `changes` are variables for this run only. */
    async resume(changes = {}) {
      server = await serve({
        ...options,
        vars: { ...options.vars, ...changes },
        port: Number(new URL(url).port),
      });
      await setClock();
    },
    async restart(changes?) {
      await live.pause();
      await live.resume(changes);
    },
    async stop() {
      await server.stop();
      rmSync(options.dataDir, { recursive: true, force: true });
    },
  };
  return live;
}
