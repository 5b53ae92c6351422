import { createRoute } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { DailyRankingQuery, Page, PeriodQuery } from '../../shared/contract/rankings.ts';
import { today } from '../core/calendar.ts';
import { type AppEnv, createRouter, jsonReply, problems, type Router } from '../http/router.ts';
import { findPuzzle, notYet, puzzleId } from '../puzzles/index.ts';
import { type PageRequest, readPage } from './pages.ts';
import { periodsOf, type Ranking } from './ranking.ts';

const FIRST_PAGE_LIFE_MS = 5000;

export const routes: Router = createRouter();
const tags = ['Rankings'];
const responses = {
  200: jsonReply(Page, 'A page. A first page may be 5 s old; one asked with `around` is never stale'),
  ...problems('invalid_request', 'not_found'),
};

function publish(c: Context<AppEnv>, ranking: Ranking, request: PageRequest): Promise<Page> {
  const services = c.get('services');
  if (!request.cursor && !request.around) {
    c.set('freshUntil', Math.min(services.runtime.now() + FIRST_PAGE_LIFE_MS, today(services).endsAt));
  }
  return readPage(services.db, ranking, request);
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
  async (c) => {
    const services = c.get('services');
    const { date = today(services).date, difficulty, by, ...request } = c.req.valid('query');
    const puzzle = await findPuzzle(services, puzzleId(date, difficulty));
    return c.json(await publish(c, { period: puzzle.id, by }, request), 200);
  },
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
    async (c) => {
      const now = today(c.get('services')).date;
      const { date = now, ...request } = c.req.valid('query');
      const name = periodsOf(date)[period];
      if (name > periodsOf(now)[period]) throw notYet(now);
      return c.json(await publish(c, { period: name, by: 'points' }, request), 200);
    },
  );
}
