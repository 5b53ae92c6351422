import type { OpenAPIHono, RouteConfig } from '@hono/zod-openapi';
import { type Handler, Hono } from 'hono';
import type * as z from 'zod';
import { PROBLEMS, Problem, type ProblemCode } from '../../../shared/contract/problem.ts';
import type { Env, Services } from '../services.ts';
import { readText } from './body.ts';
import { validate } from './validation.ts';

export interface AppEnv {
  Bindings: Env;
  Variables: {
    services: Services;
    /** Set by a handler whose reply anyone may reuse until this instant. */
    freshUntil?: number | undefined;
    /** Set by a handler whose reply never changes, and has a `Cache-Control` of its own. */
    isImmutable?: boolean;
  };
}

/** A route's schemas both validate its requests and describe it in `/openapi.json`. */
export type Router = Hono<AppEnv> & {
  descriptions: RouteConfig[];
  openapi: OpenAPIHono<AppEnv>['openapi'];
  mountAt(prefix: string, ...routers: Router[]): Router;
};

/** It has the types of `OpenAPIHono` and none of its code. That would bring the document's generator into the deployed Worker. */
class DescribedRouter extends Hono<AppEnv> {
  readonly descriptions: RouteConfig[] = [];

  openapi({ middleware = [], ...route }: RouteConfig, handler: Handler): void {
    this.descriptions.push(route);
    const { method, path, request = {} } = route;
    const isUpload = request.body && !('application/json' in request.body.content);
    const steps = [
      ...(/^p/.test(method) && !isUpload ? [readText] : []),
      ...[middleware].flat(),
      validate(request),
      handler,
    ];
    this.on(method, path.replace(/{(\w+)}/g, ':$1'), ...(steps as [Handler]));
  }

  mountAt(prefix: string, ...routers: Router[]): this {
    for (const router of routers) {
      this.route(prefix, router);
      this.descriptions.push(
        ...router.descriptions.map((route) => ({ ...route, path: prefix + route.path })),
      );
    }
    return this;
  }
}

export function createRouter(options?: ConstructorParameters<typeof Hono<AppEnv>>[0]): Router {
  return new DescribedRouter(options) as unknown as Router;
}

interface Json<Schema> {
  content: { 'application/json': { schema: Schema } };
}

export function jsonBody<Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: true } {
  return { required: true, content: { 'application/json': { schema } } };
}

export function jsonReply<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
): Json<Schema> & { description: string } {
  return { description, content: { 'application/json': { schema } } };
}

/** A route's error replies, for the document. Handlers throw them, so they add nothing to its type. */
export function problems(...codes: ProblemCode[]): Record<never, never> {
  const content = { 'application/problem+json': { schema: Problem } };
  const replies: Record<string, { description: string; content: typeof content }> = {};
  for (const code of codes) {
    const [status] = PROBLEMS[code];
    const earlier = replies[status]?.description;
    replies[status] = { description: earlier ? `${earlier}, \`${code}\`` : `\`${code}\``, content };
  }
  return { ...replies, default: { description: 'Any other error, such as `unavailable`', content } };
}
