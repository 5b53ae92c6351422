import { OpenAPIHono } from '@hono/zod-openapi';
import type { z } from 'zod';
import { PROBLEMS, Problem, type ProblemCode } from '../../../shared/contract/problem.ts';
import { Refusal } from '../refusal.ts';
import type { Env, Services } from '../services.ts';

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

export type Router = OpenAPIHono<AppEnv>;

const MAX_ISSUES_NAMED = 3;

function describeIssue({ path, message }: z.core.$ZodIssue, target: string): string {
  const reason = message
    .replace(/^Invalid input: expected \w+, received undefined$/, 'is missing')
    .replace(/^Invalid input: expected (\w+), received (\w+)$/, 'must be of type $1, not $2');
  if (path.length === 0) return `The body ${reason}.`;
  return `The ${target === 'json' ? 'field' : 'parameter'} "${path.join('.')}" ${reason}.`;
}

/** A feature's routes. A route's schemas both validate its requests and describe it in `/openapi.json`. */
export function createRouter(): Router {
  return new OpenAPIHono<AppEnv>({
    defaultHook(result) {
      if (result.success) return;
      const issues = result.error.issues.slice(0, MAX_ISSUES_NAMED);
      throw new Refusal(
        'invalid_request',
        issues.map((issue) => describeIssue(issue, result.target)).join(' '),
      );
    },
  });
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
