import { createRoute } from '@hono/zod-openapi';
import { CsvQuery, PeriodParam } from '../../shared/contract/admin.ts';
import { asOperator } from '../http/operator.ts';
import { createRouter, problems, type Router } from '../http/router.ts';
import { MODERATOR } from '../players/index.ts';
import { answerCsv, csvReply } from './routes.ts';

export const adminRoutes: Router = createRouter();

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/rankings/{period}/csv',
    operationId: 'exportRanking',
    summary: 'A ranking as CSV',
    ...asOperator,
    request: { params: PeriodParam, query: CsvQuery },
    responses: { 200: csvReply, ...problems('invalid_request', 'not_found', 'too_large') },
  }),
  (c) => answerCsv(c, c.req.valid('param').period, { ...c.req.valid('query'), viewer: MODERATOR }),
);
