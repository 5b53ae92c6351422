// The console's routes. What both kinds of moderator can do has two paths, and one handler.

import type { RouteConfig } from '@hono/zod-openapi';
import type { Context } from 'hono';
import * as z from 'zod';
import { Id } from '../../shared/contract/fields.ts';
import type { ProblemCode } from '../../shared/contract/problem.ts';
import type { Router } from '../platform/http/router.ts';
import { createRouter, jsonBody, problems } from '../platform/http/router.ts';
import type { Services } from '../platform/services.ts';
import type { Scope } from './guard.ts';
import { asEditor, asOperator } from './guard.ts';

type Shape = Record<string, z.ZodType>;

interface SharedRoute<Params extends Shape, Query extends Shape, Body extends z.ZodType> {
  method: RouteConfig['method'];
  /** Under `/admin/api` for the operator, and under `/api/v1/editions/{id}` for an edition. */
  path: string;
  operationIds: [operators: string, editions: string];
  summary: string;
  params?: Params;
  query?: z.ZodObject<Query>;
  /** More parameters, which only the operator's path takes. */
  operatorsQuery?: Shape;
  body?: Body;
  responses: RouteConfig['responses'];
  refusals?: ProblemCode[];
}

interface Input<Params extends Shape, Query extends Shape, Body extends z.ZodType> extends Scope {
  services: Services;
  params: z.output<z.ZodObject<Params>>;
  query: z.output<z.ZodObject<Query>>;
  body: z.output<Body>;
}

export class ConsoleRouter {
  readonly routes: Router = createRouter();
  readonly adminRoutes: Router = createRouter();

  /** Adds a route under both paths. */
  share<Params extends Shape, Query extends Shape, Body extends z.ZodType>(
    route: SharedRoute<Params, Query, Body>,
    handle: (input: Input<Params, Query, Body>, c: Context) => Promise<Response>,
  ): void {
    const { method, path, summary, params, query, operatorsQuery, body, refusals = [] } = route;
    const responses = {
      ...route.responses,
      ...problems('invalid_request', 'unauthorized', 'not_found', 'switched_off', ...refusals),
    };
    const describe = (moreParams: Shape, moreQuery: Shape): Omit<RouteConfig, 'path'> => ({
      method,
      summary,
      responses,
      request: {
        params: z.object({ ...moreParams, ...params }),
        query: z.object({ ...moreQuery, ...query?.shape }),
        ...(body && { body: jsonBody(body) }),
      },
    });
    const handler = (c: Context): Promise<never> => {
      const [params, query, body] = ['param', 'query', 'json'].map((part) => c.req.valid(part as never));
      const input = { ...c.var.scope, services: c.var.services, params, query, body };
      return handle(input, c) as Promise<never>;
    };
    const [operators, editions] = route.operationIds;
    this.adminRoutes.openapi(
      { ...describe({}, operatorsQuery ?? {}), ...asOperator, path, operationId: operators },
      handler,
    );
    this.routes.openapi(
      { ...describe({ id: Id }, {}), ...asEditor, path: `/editions/{id}${path}`, operationId: editions },
      handler,
    );
  }
}
