import { createRoute } from '@hono/zod-openapi';
import { type SQL, sql } from 'drizzle-orm';
import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import { Usage, UsageQuery } from '../../shared/contract/admin.ts';
import { spanOf, today } from '../core/calendar.ts';
import type { Feature } from '../core/feature.ts';
import { type Params, statement } from '../db/statement.ts';
import { asOperator } from '../http/operator.ts';
import { createRouter, jsonReply, problems } from '../http/router.ts';
import { leagueSolves } from '../leagues/index.ts';
import { players } from '../players/index.ts';
import { scores, starts } from '../scores/index.ts';
import { estimate } from './estimate.ts';

/** Counted when asked, from the day's part of each index: running tallies would cost a write on every play. */
const countDay = statement((p: Params<{ date: string; from: number; until: number }>) => {
  const ofDay = (table: SQLiteTable): SQL =>
    sql`${table} where puzzle_id > ${p.date} and puzzle_id < ${p.date} || '.'`;
  return sql<Usage['counts']>`
    select (select count(*) from ${players} where created_at >= ${p.from} and created_at < ${p.until}) as newPlayers,
      (select count(*) from ${ofDay(starts)}) as starts,
      count(distinct puzzle_id || player_id) as solves, count(*) - count(distinct puzzle_id || player_id) as improvements,
      (select count(*) from ${ofDay(leagueSolves)}) as leagueSolves
    from ${ofDay(scores)}`;
});

const adminRoutes = createRouter();

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/usage',
    operationId: 'getUsage',
    summary: "A day's counts, and how much of the free plan they use",
    ...asOperator,
    request: { query: UsageQuery },
    responses: { 200: jsonReply(Usage, 'The counts'), ...problems('invalid_request') },
  }),
  async (c) => {
    const services = c.get('services');
    const { date = today(services).date } = c.req.valid('query');
    const counts = (await services.db.first(
      countDay({ date, ...spanOf(services, date) }),
    )) as Usage['counts'];
    return c.json({ date, counts, freePlan: estimate(counts, services.db.bytes) }, 200);
  },
);

export const usageFeature: Feature = { adminRoutes };
