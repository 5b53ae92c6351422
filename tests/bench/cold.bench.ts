// The CPU that the first request of a fresh isolate takes, against 1.0.0 and a Worker that only asks D1. Linux only.
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../../cli/local/server.ts';
import { bundleWorker } from '../../scripts/build/worker.ts';
import { createClient } from '../../shared/client/index.ts';
import { UNLIMITED } from '../support/live-server.ts';
import { padded } from '../support/moves.ts';
import { unpackRelease } from '../support/released.ts';
import { firstRequest, serveD1 } from './lone-isolate.ts';
import { median, table, targets } from './report.ts';

const ROUNDS = 7;
const zone = 'Europe/Paris';

const SCRIPTS = {
  released: await bundleWorker(`${unpackRelease('worker', 'shared')}/worker/index.ts`),
  current: await bundleWorker('worker/index.ts'),
  bare: `export default { fetch: async (_, { DB }) => Response.json(await DB.batch([DB.prepare('select 1')])) };`,
};

const server = await serve({
  script: SCRIPTS.current,
  vars: { DAY_TIME_ZONE: zone },
  overrides: { ratelimits: UNLIMITED },
});
const d1 = await serveD1(server.db);
const times = {};
try {
  const { id } = await createClient({ api: server.url }).getDailyPuzzle();
  // The solver would otherwise share the machine with the first rounds.
  while (await server.db.prepare('select 1 from puzzles where not searched').first()) await sleep(200);
  const moves = padded(
    await server.db.prepare('select solution from puzzles where id = ?').bind(id).first('solution'),
    100,
  );

  for (let round = 0; round < ROUNDS; round++) {
    for (const [version, script] of Object.entries(SCRIPTS)) {
      const player = await createClient({ api: server.url }).createPlayer();
      const headers = {
        Origin: 'https://site.test',
        Authorization: `Bearer ${player.token}`,
        'Content-Type': 'application/json',
      };
      const send = (body, method = 'POST') => ({ method, headers, body: JSON.stringify(body) });
      // The widget opens with /today, where 1.0.0's asked for the puzzle.
      const requests = {
        "today's puzzle": ['/puzzles/daily'],
        'opening the widget': version === 'released' ? ['/puzzles/daily'] : ['/today', { headers }],
        preflight: [
          '/players',
          {
            method: 'OPTIONS',
            headers: { Origin: 'https://site.test', 'Access-Control-Request-Method': 'POST' },
          },
        ],
        'sign-up': ['/players', send({})],
        start: [`/puzzles/${id}/start`, send({})],
        submission: [`/puzzles/${id}/scores`, send({ moves })],
        ranking: [`/rankings/daily?around=${player.id}`],
        rename: ['/players/me', send({ name: 'Rosa Finch' }, 'PATCH')],
      };
      for (const [route, [path, init]] of Object.entries(requests)) {
        const { startUp, request } = await firstRequest(script, { d1Port: d1.port, zone }, path, init);
        for (const [name, ms] of [
          [route, request],
          ['start-up', startUp],
        ]) {
          times[name] ??= { released: [], current: [], bare: [] };
          times[name][version].push(ms);
        }
      }
    }
  }
} finally {
  d1.stop();
  await server.stop();
}

const { 'start-up': startUp, ...routes } = times;
const medians = ({ released, current, bare }) => [median(released), median(current), median(bare)];
table(
  `CPU in ms, the median of ${ROUNDS} fresh processes`,
  ['first request', '1.0.0', 'now', 'one bare D1 query'],
  Object.entries({ ...routes, 'start-up, with the process': startUp }).map(([route, ms]) => [
    route,
    ...medians(ms),
  ]),
);
targets(
  Object.entries(routes).flatMap(([route, { released, current }]) => [
    [`${route}, % of 1.0.0`, (100 * median(current)) / median(released), 'at most', 100 / 3],
    [`${route}, ms`, median(current), 'at most', 10],
  ]),
);
