import { createRoute } from '@hono/zod-openapi';
import type { Context } from 'hono';
import {
  DailyRankingQuery,
  Page,
  type Period,
  PeriodQuery,
  type RankingQuery,
} from '../../shared/contract/rankings.ts';
import { type AppEnv, createRouter, jsonReply, problems, type Router } from '../http/router.ts';
import { keepBriefly } from '../puzzles/index.ts';
import { chooseRanking } from './choice.ts';
import { type PageRequest, readPage } from './pages.ts';

export const routes: Router = createRouter();
const tags = ['Rankings'];
const responses = {
  200: jsonReply(
    Page,
    'A page. A first page may be 5 s old; one asked with `around` or `player` is never stale',
  ),
  ...problems('invalid_request', 'not_found'),
};

async function publish(c: Context<AppEnv>, period: Period, query: RankingQuery & PageRequest): Promise<Page> {
  const services = c.get('services');
  if (!query.cursor && !query.around && !query.player) await keepBriefly(c);
  return readPage(services.db, await chooseRanking(services, period, query), query);
}

routes.openapi(
  createRoute({
    method: 'get',
    path: '/rankings/daily',
    operationId: 'getDailyRanking',
    summary: "A puzzle's ranking, by fewest moves or by shortest first solve",
    tags,
    request: { query: DailyRankingQuery },
    responses,
  }),
  async (c) => c.json(await publish(c, 'daily', c.req.valid('query')), 200),
);

for (const [period, operationId, span] of [
  ['weekly', 'getWeeklyRanking', 'in an ISO week'],
  ['monthly', 'getMonthlyRanking', 'in a month'],
  ['all-time', 'getAllTimeRanking', 'of all time'],
] as const) {
  routes.openapi(
    createRoute({
      method: 'get',
      path: `/rankings/${period}`,
      operationId,
      summary: `Most points ${span}`,
      tags,
      request: { query: PeriodQuery },
      responses,
    }),
    async (c) => c.json(await publish(c, period, c.req.valid('query')), 200),
  );
}
