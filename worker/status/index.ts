import { createRoute } from '@hono/zod-openapi';
import { sql } from 'drizzle-orm';
import type { Handler } from 'hono';
import { Time } from '../../shared/contract/puzzles.ts';
import { iso, today } from '../core/calendar.ts';
import type { Feature } from '../core/feature.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import { type AppEnv, createRouter, jsonReply, problems } from '../http/router.ts';
import { puzzles } from '../puzzles/index.ts';

const probe = statement((p: Params<{ id: string }>) => sql`select 1 from ${puzzles} where id = ${p.id}`);

/** 200 once the configuration is sound and the database answers with its tables in place. */
export const health: Handler<AppEnv> = async (c) => {
  const services = c.get('services');
  const { date } = today(services);
  await services.db.all(probe({ id: date })).catch((error: Error) => {
    if (error instanceof Refusal) throw error;
    throw new Refusal('unavailable', 'The database lacks its tables: apply the migrations.', {
      retryAfter: 60,
    });
  });
  return c.json({ status: 'ok', date });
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
