import { createRoute, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { Engagement, EngagementQuery, OperatorEngagementQuery } from '../../shared/contract/engagement.ts';
import { IdParam } from '../../shared/contract/fields.ts';
import { asEditor, type EditionRow, MAIN, noSuchEdition, readEdition } from '../editions/index.ts';
import { asOperator } from '../http/operator.ts';
import { type AppEnv, createRouter, jsonReply, problems, type Router } from '../http/router.ts';
import type { Services } from '../services.ts';
import { makeCsv } from './csv.ts';
import { readEngagement } from './report.ts';

export const routes: Router = createRouter();
export const adminRoutes: Router = createRouter();

const json = jsonReply(Engagement, 'The days');
const csv = { description: 'A row for each day', content: { 'text/csv': { schema: z.string() } } };
const editorRefusals = problems('invalid_request', 'unauthorized', 'switched_off');
const operatorRefusals = problems('invalid_request', 'unauthorized', 'not_found');

async function answerCsv<Env extends AppEnv>(
  c: Context<Env>,
  edition: EditionRow | undefined,
  query: EngagementQuery,
): Promise<Response> {
  const { days } = await readEngagement(c.var.services, edition, query);
  const { fileName, text } = makeCsv(edition?.id ?? MAIN, days);
  return c.body(text, 200, {
    'Content-Type': 'text/csv; charset=utf-8',
    'Content-Disposition': `attachment; filename="${fileName}"`,
  });
}

/** The operator may see a suspended edition too. */
async function askedEdition(services: Services, id: string | undefined): Promise<EditionRow | undefined> {
  if (id === undefined) return undefined;
  const edition = await readEdition(services, id);
  if (!edition) throw noSuchEdition();
  return edition;
}

routes.openapi(
  createRoute({
    method: 'get',
    path: '/editions/{id}/engagement',
    operationId: 'getEditionEngagement',
    summary: "Who played an edition's closed days, and who came back",
    ...asEditor,
    request: { params: IdParam, query: EngagementQuery },
    responses: { 200: json, ...editorRefusals },
  }),
  async (c) => c.json(await readEngagement(c.var.services, c.var.edition, c.req.valid('query')), 200),
);

routes.openapi(
  createRoute({
    method: 'get',
    path: '/editions/{id}/engagement/csv',
    operationId: 'exportEditionEngagement',
    summary: "An edition's engagement as CSV",
    ...asEditor,
    request: { params: IdParam, query: EngagementQuery },
    responses: { 200: csv, ...editorRefusals },
  }),
  (c) => answerCsv(c, c.var.edition, c.req.valid('query')),
);

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/engagement',
    operationId: 'getEngagement',
    summary: 'Who played the closed days of the main puzzles or of an edition, and who came back',
    ...asOperator,
    request: { query: OperatorEngagementQuery },
    responses: { 200: json, ...operatorRefusals },
  }),
  async (c) => {
    const { services } = c.var;
    const query = c.req.valid('query');
    return c.json(await readEngagement(services, await askedEdition(services, query.edition), query), 200);
  },
);

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/engagement/csv',
    operationId: 'exportEngagement',
    summary: 'The engagement of the main puzzles or of an edition as CSV',
    ...asOperator,
    request: { query: OperatorEngagementQuery },
    responses: { 200: csv, ...operatorRefusals },
  }),
  async (c) => {
    const query = c.req.valid('query');
    return answerCsv(c, await askedEdition(c.var.services, query.edition), query);
  },
);
