// The Worker, with the baselines that it is measured against beside it.

import { Hono } from 'hono';
import { createWorker } from '../../worker/app.ts';
import { dataHeaders, openToAllOrigins } from '../../worker/platform/http/headers.ts';
import { systemRuntime } from '../../worker/platform/runtime.ts';
import { servicesFor } from '../../worker/platform/services.ts';
import { runUpkeep } from '../../worker/upkeep.ts';
import { meteredD1 } from '../support/metered-d1.ts';

export * from '../../worker/index.ts';
export { MeteredRoom as RaceRoom } from './metered-room.ts';

// Far ahead, as the alarms of Durable Objects go by the real time: a past deadline would pass at once.
const offset = Date.parse('2099-12-25T12:00:00Z') - Date.now();
const runtime = { ...systemRuntime, now: () => Date.now() + offset };
const ours = createWorker(runtime);

const run = async (c, sql, ...values) =>
  c.json((await c.env.DB.batch([c.env.DB.prepare(sql).bind(...values)]))[0].results);

const baseline = new Hono()
  .basePath('/baseline')
  .use(openToAllOrigins, dataHeaders)
  .get('/bare', (c) => c.json({ ok: true }))
  .post('/insert', async (c) => run(c, 'insert into bare (moves) values (?)', (await c.req.json()).moves))
  .get('/upkeep', async (c) =>
    c.json((await runUpkeep(servicesFor(runtime, c.env, c.executionCtx))) ?? 'done'),
  )
  .get('/room/:code', async (c) => c.json(await c.env.RACE_ROOMS.getByName(c.req.param('code')).usage()))
  .get('/count', (c) =>
    run(
      c,
      `select count(*) + 1 as rank from entries where ranking = ?1
      and key < (select key from entries where player_id = ?2 and ranking = ?1)`,
      c.req.query('ranking'),
      c.req.query('player'),
    ),
  )
  .get('/offset', (c) =>
    run(
      c,
      'select * from entries where ranking = ? order by key, since, player_id limit 20 offset ?',
      c.req.query('ranking'),
      Number(c.req.query('offset')),
    ),
  );

export default {
  async fetch(request, env, context) {
    const app = request.url.includes('/baseline/') ? baseline : ours;
    if (!request.headers.has('X-Meter')) return app.fetch(request, env, context);
    const { db, usage } = meteredD1(env.DB);
    let addressWrites = 0;
    const ADDRESS_WRITE_LIMIT = { limit: async () => ({ success: ++addressWrites > 0 }) };
    const response = await app.fetch(request, { ...env, DB: db, ADDRESS_WRITE_LIMIT }, context);
    response.headers.set('X-Meter', JSON.stringify({ ...usage, addressWrites, queries: undefined }));
    return response;
  },
};
