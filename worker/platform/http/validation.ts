// Checks a request against its route's schemas. A handler then gets the values from `c.req.valid`.

import type { RouteConfig } from '@hono/zod-openapi';
import type { Context, MiddlewareHandler } from 'hono';
import * as z from 'zod';
import { Refusal } from '../refusal.ts';

const MAX_ISSUES_NAMED = 3;

type Target = 'query' | 'param' | 'header' | 'json';

export function schemasOf({
  query,
  params,
  headers,
  body,
}: NonNullable<RouteConfig['request']>): [Target, z.ZodType][] {
  const json = body?.content['application/json'];
  const schemas = { query, param: params, header: headers, json: json && 'schema' in json && json.schema };
  return Object.entries(schemas).filter(
    (entry): entry is [Target, z.ZodType] => entry[1] instanceof z.ZodType,
  );
}

const READERS: Record<Target, (c: Context, schema: z.ZodType) => unknown> = {
  query: (c) =>
    Object.fromEntries(
      Object.entries(c.req.queries()).map(([name, all]) => [name, all.length > 1 ? all : all[0]]),
    ),
  param: (c) => c.req.param(),
  header: (c, schema) =>
    Object.fromEntries(Object.keys((schema as z.ZodObject).shape).map((name) => [name, c.req.header(name)])),
  // Whatever its Content-Type says, as `curl -d` labels it a form. No cookie carries a player, so no forged form can gain by this.
  json(c) {
    try {
      return JSON.parse(c.get('text').trim() || '{}');
    } catch (error) {
      throw new Refusal('invalid_request', `The body is not JSON: ${(error as Error).message}.`);
    }
  },
};

function describeIssue({ path, message }: z.core.$ZodIssue, target: Target): string {
  const reason = message
    .replace(/^Invalid input: expected \w+, received undefined$/, 'is missing')
    .replace(/^Invalid input: expected (\w+), received (\w+)$/, 'must be of type $1, not $2');
  if (path.length === 0) return `The body ${reason}.`;
  return `The ${target === 'json' ? 'field' : 'parameter'} "${path.join('.')}" ${reason}.`;
}

export function validate(request: NonNullable<RouteConfig['request']>): MiddlewareHandler {
  const schemas = schemasOf(request);
  return (c, next) => {
    for (const [target, schema] of schemas) {
      const { data, error } = schema.safeParse(READERS[target](c, schema));
      if (error) {
        const issues = error.issues.slice(0, MAX_ISSUES_NAMED);
        throw new Refusal('invalid_request', issues.map((issue) => describeIssue(issue, target)).join(' '));
      }
      c.req.addValidatedData(target, data as object);
    }
    return next();
  };
}
