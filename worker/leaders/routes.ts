import { createRoute } from '@hono/zod-openapi';
import { Leaders, LeadersQuery, MainLeadersQuery } from '../../shared/contract/fair-play.ts';
import { IdParam } from '../../shared/contract/fields.ts';
import { asEditor, MAIN } from '../editions/index.ts';
import { asOperator } from '../http/operator.ts';
import { createRouter, jsonReply, problems, type Router } from '../http/router.ts';
import { listLeaders } from './rules.ts';

export const routes: Router = createRouter();
export const adminRoutes: Router = createRouter();

routes.openapi(
  createRoute({
    method: 'get',
    path: '/editions/{id}/leaders',
    operationId: 'getEditionLeaders',
    summary: "A day's leaders in this edition, with their moves and the signs of a program",
    ...asEditor,
    request: { params: IdParam, query: LeadersQuery },
    responses: {
      200: jsonReply(Leaders, 'A page'),
      ...problems('invalid_request', 'unauthorized', 'switched_off', 'not_found'),
    },
  }),
  async (c) => c.json(await listLeaders(c.var.services, c.var.edition.id, c.req.valid('query')), 200),
);

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/leaders',
    operationId: 'getLeaders',
    summary: "A main puzzle's leaders, with their moves and the signs of a program",
    ...asOperator,
    request: { query: MainLeadersQuery },
    responses: { 200: jsonReply(Leaders, 'A page'), ...problems('invalid_request') },
  }),
  async (c) => c.json(await listLeaders(c.var.services, MAIN, c.req.valid('query')), 200),
);
