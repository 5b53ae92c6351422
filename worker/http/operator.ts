import type { Context, MiddlewareHandler } from 'hono';
import { isSameSecret } from '../core/codes.ts';
import { Refusal } from '../core/refusal.ts';
import type { Env } from '../services.ts';
import { callerNetwork, spend } from './rate-limit.ts';
import type { AppEnv } from './router.ts';

const SHORTEST_TOKEN = 32;

/** Spread into a route of `adminRoutes`, for the document. The app puts `requireOperator` before all of them. */
export const asOperator = { tags: ['Operator'], security: [{ operator: [] }] };

export function bearerToken(c: Context): string | undefined {
  return /^Bearer\s+(.+)$/i.exec(c.req.header('Authorization') ?? '')?.[1];
}

/** The operator's token. Without a sound one, their page and their API are not there. */
export function adminToken(env: Env): string {
  const token = env.ADMIN_TOKEN?.trim() ?? '';
  if (token.length >= SHORTEST_TOKEN) return token;
  throw new Refusal(
    'not_found',
    `The operator's tools are off. They need the secret ADMIN_TOKEN, of ${SHORTEST_TOKEN} characters or more.`,
  );
}

export const requireOperator: MiddlewareHandler<AppEnv> = async (c, next) => {
  const expected = adminToken(c.env);
  await spend(c.env.ADMIN_LIMIT, callerNetwork(c), "requests to the operator's tools");
  if (!(await isSameSecret(bearerToken(c) ?? '', expected))) {
    throw new Refusal(
      'unauthorized',
      'This is not the ADMIN_TOKEN. Send it as "Authorization: Bearer TOKEN".',
    );
  }
  await next();
};
