import type { Context } from 'hono';
import {
  DailyRankingQuery,
  LeagueCsvParam,
  LeagueCsvQuery,
  Page,
  type Period,
  PeriodQuery,
  type RankingQuery,
} from '../../../shared/contract/rankings.ts';
import { csvReply, sendCsv } from '../../platform/http/csv.ts';
import { spend } from '../../platform/http/rate-limit.ts';
import { type AppEnv, createRouter, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { asPlayer, asViewer } from '../../players/identity/auth.ts';
import { keepBriefly } from '../../puzzles/daily/routes.ts';
import { orEditor } from '../leagues/owner.ts';
import { assertOwner } from '../leagues/rules.ts';
import { chooseRanking } from './choice.ts';
import { MAX_CSV_ROWS, readCsv } from './csv.ts';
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

async function publish<Env extends AppEnv>(
  c: Context<Env>,
  period: Period,
  query: RankingQuery & PageRequest,
): Promise<Page> {
  const { services } = c.var;
  if (!query.cursor && !query.around && !query.player) await keepBriefly(c, query.edition);
  return readPage(services, await chooseRanking(services, period, query), query);
}

routes.openapi(
  {
    method: 'get',
    path: '/rankings/daily',
    operationId: 'getDailyRanking',
    summary: "A puzzle's ranking, by fewest moves or by shortest first solve",
    tags,
    ...asViewer,
    request: { query: DailyRankingQuery },
    responses,
  },
  async (c) => c.json(await publish(c, 'daily', { ...c.req.valid('query'), viewer: c.var.viewer }), 200),
);

for (const [period, operationId, span] of [
  ['weekly', 'getWeeklyRanking', 'in an ISO week'],
  ['monthly', 'getMonthlyRanking', 'in a month'],
  ['all-time', 'getAllTimeRanking', 'of all time'],
] as const) {
  routes.openapi(
    {
      method: 'get',
      path: `/rankings/${period}`,
      operationId,
      summary: `Most points ${span}`,
      tags,
      ...asViewer,
      request: { query: PeriodQuery },
      responses,
    },
    async (c) => c.json(await publish(c, period, { ...c.req.valid('query'), viewer: c.var.viewer }), 200),
  );
}

export const rankingCsvReply = csvReply(`The whole ranking at one instant, of up to ${MAX_CSV_ROWS} rows`);

routes.openapi(
  {
    method: 'get',
    path: '/leagues/{id}/rankings/{period}/csv',
    operationId: 'exportLeagueRanking',
    summary: "A league's ranking as CSV, for its owner",
    tags: ['Leagues'],
    ...orEditor(asPlayer),
    request: { params: LeagueCsvParam, query: LeagueCsvQuery },
    responses: {
      200: rankingCsvReply,
      ...problems(
        'invalid_request',
        'unauthorized',
        'forbidden',
        'banned',
        'not_found',
        'too_large',
        'rate_limited',
      ),
    },
  },
  async (c) => {
    const { id, period } = c.req.valid('param');
    const { owner } = c.var;
    await spend(c.env.PLAYER_WRITE_LIMIT, owner.id, 'exports by this owner');
    await assertOwner(c.get('services'), id, owner);
    return sendCsv(
      c,
      await readCsv(c.var.services, period, { ...c.req.valid('query'), league: id }, owner.viewer),
    );
  },
);
