// The same four routes twice: for an edition's editor, and for the operator, who has the main puzzles.
import { createRoute } from '@hono/zod-openapi';
import { IdParam } from '../../shared/contract/fields.ts';
import { Webhook, WebhookParam, WebhookRequest, Webhooks } from '../../shared/contract/webhooks.ts';
import { asEditor, MAIN } from '../editions/index.ts';
import { asOperator } from '../http/operator.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../http/router.ts';
import { addWebhook, listWebhooks, removeWebhook, testWebhook } from './rules.ts';

export const routes: Router = createRouter();
export const adminRoutes: Router = createRouter();

const refusals = ['invalid_request', 'unauthorized', 'switched_off'] as const;
const EditionWebhookParam = IdParam.extend(WebhookParam.shape);

const list = {
  method: 'get',
  summary: 'The webhooks, each with its secret and its log',
  responses: { 200: jsonReply(Webhooks, 'Oldest first'), ...problems(...refusals) },
} as const;

const add = {
  method: 'post',
  summary: "Add a webhook, which announces each day's opening and closing",
  responses: {
    201: jsonReply(Webhook, 'The webhook. The same request again gives the same one.'),
    ...problems(...refusals, 'conflict'),
  },
} as const;

const remove = {
  method: 'delete',
  summary: 'Remove a webhook, with its log and whatever it has still to send',
  responses: { 204: { description: 'Done' }, ...problems(...refusals) },
} as const;

const test = {
  method: 'post',
  summary: 'Send a test message, once',
  responses: {
    204: { description: 'It is on its way. The log will say how it ended.' },
    ...problems(...refusals, 'not_found'),
  },
} as const;

routes.openapi(
  createRoute({
    ...list,
    ...asEditor,
    path: '/editions/{id}/webhooks',
    operationId: 'getEditionWebhooks',
    request: { params: IdParam },
  }),
  async (c) => c.json(await listWebhooks(c.var.services, c.var.edition.id), 200),
);

routes.openapi(
  createRoute({
    ...add,
    ...asEditor,
    path: '/editions/{id}/webhooks',
    operationId: 'addEditionWebhook',
    request: { params: IdParam, body: jsonBody(WebhookRequest) },
  }),
  async (c) => {
    const { origin } = new URL(c.req.url);
    return c.json(await addWebhook(c.var.services, c.var.edition.id, c.req.valid('json'), origin), 201);
  },
);

routes.openapi(
  createRoute({
    ...remove,
    ...asEditor,
    path: '/editions/{id}/webhooks/{webhookId}',
    operationId: 'removeEditionWebhook',
    request: { params: EditionWebhookParam },
  }),
  async (c) => {
    await removeWebhook(c.var.services, c.var.edition.id, c.req.valid('param').webhookId);
    return c.body(null, 204);
  },
);

routes.openapi(
  createRoute({
    ...test,
    ...asEditor,
    path: '/editions/{id}/webhooks/{webhookId}/test',
    operationId: 'testEditionWebhook',
    request: { params: EditionWebhookParam },
  }),
  async (c) => {
    await testWebhook(c.var.services, c.var.edition.id, c.req.valid('param').webhookId);
    return c.body(null, 204);
  },
);

adminRoutes.openapi(
  createRoute({ ...list, ...asOperator, path: '/webhooks', operationId: 'getWebhooks' }),
  async (c) => c.json(await listWebhooks(c.var.services, MAIN), 200),
);

adminRoutes.openapi(
  createRoute({
    ...add,
    ...asOperator,
    path: '/webhooks',
    operationId: 'addWebhook',
    request: { body: jsonBody(WebhookRequest) },
  }),
  async (c) => {
    const { origin } = new URL(c.req.url);
    return c.json(await addWebhook(c.var.services, MAIN, c.req.valid('json'), origin), 201);
  },
);

adminRoutes.openapi(
  createRoute({
    ...remove,
    ...asOperator,
    path: '/webhooks/{webhookId}',
    operationId: 'removeWebhook',
    request: { params: WebhookParam },
  }),
  async (c) => {
    await removeWebhook(c.var.services, MAIN, c.req.valid('param').webhookId);
    return c.body(null, 204);
  },
);

adminRoutes.openapi(
  createRoute({
    ...test,
    ...asOperator,
    path: '/webhooks/{webhookId}/test',
    operationId: 'testWebhook',
    request: { params: WebhookParam },
  }),
  async (c) => {
    await testWebhook(c.var.services, MAIN, c.req.valid('param').webhookId);
    return c.body(null, 204);
  },
);
