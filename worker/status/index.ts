import { createRoute } from '@hono/zod-openapi';
import type { Handler } from 'hono';
import manifest from '../../package.json' with { type: 'json' };
import { Time } from '../../shared/contract/puzzles.ts';
import { iso } from '../core/calendar.ts';
import { Refusal } from '../core/refusal.ts';
import type { Feature } from '../feature.ts';
import { type AppEnv, createRouter, jsonReply, problems } from '../http/router.ts';
import { today } from '../puzzles/index.ts';
import { retentionOf, selectProgress } from '../retention/index.ts';

/** 200 once the configuration is sound and the database answers with its tables in place. */
export const health: Handler<AppEnv> = async (c) => {
  const services = c.get('services');
  retentionOf(services.env);
  // A table of the newest migration.
  await services.db.all(selectProgress({ billingDay: 0 })).catch((error: Error) => {
    if (error instanceof Refusal) throw error;
    throw new Refusal('unavailable', 'The database lacks its tables: apply the migrations.', {
      retryAfter: 60,
    });
  });
  return c.json({ status: 'ok', version: manifest.version, date: (await today(services)).date });
};

const routes = createRouter();

routes.openapi(
  createRoute({
    method: 'get',
    path: '/time',
    operationId: 'getTime',
    summary: "The server's clock, never cached",
    tags: ['Puzzles'],
    responses: { 200: jsonReply(Time, 'The time'), ...problems() },
  }),
  (c) => c.json({ now: iso(c.get('services').runtime.now()) }, 200),
);

export const statusFeature: Feature = { routes };
