// Who is moderating, and how far they reach.

import type { Context, MiddlewareHandler } from 'hono';
import { MIN_TOKEN_LENGTH } from '../../shared/contract/admin-limits.ts';
import { isSameSecret } from '../platform/codes.ts';
import { forgetReplies } from '../platform/http/cache.ts';
import { callerNetwork, spend } from '../platform/http/rate-limit.ts';
import { bearerToken, isWrite } from '../platform/http/request.ts';
import type { AppEnv } from '../platform/http/router.ts';
import { Refusal } from '../platform/refusal.ts';
import type { Env, Services } from '../platform/services.ts';
import { checkEditorKey } from '../players/identity/auth.ts';
import type { Authority } from '../players/identity/authority.ts';
import { EDITOR, OPERATOR } from '../players/identity/authority.ts';
import { isEditorKey } from '../puzzles/editions/keys.ts';
import { findEdition, MAIN, noSuchEdition, readEdition } from '../puzzles/editions/lookup.ts';
import type { EditionRow } from '../puzzles/editions/tables.ts';

export interface Scope {
  authority: Authority;
  /** The edition that the request is about: the one in its path or its query, or else the main puzzles. */
  edition: EditionRow;
  /** The edition whose players and scores a request may see. It is null for all, as on the operator's paths. */
  reach: string | null;
}

type ModeratorEnv = AppEnv & { Variables: { scope: Scope } };

function soundToken(env: Env): string | undefined {
  const token = env.ADMIN_TOKEN?.trim() ?? '';
  return token.length >= MIN_TOKEN_LENGTH ? token : undefined;
}

/** The operator's token. Without a sound one, their page and their API are not there. */
export function adminToken(env: Env): string {
  const token = soundToken(env);
  if (token) return token;
  throw new Refusal(
    'not_found',
    `The operator's tools are off. They need the secret ADMIN_TOKEN, of ${MIN_TOKEN_LENGTH} characters or more. Under wrangler dev, put it in .dev.vars.`,
  );
}

async function isOperator(c: Context<ModeratorEnv>, token: string): Promise<boolean> {
  const expected = soundToken(c.env);
  await spend(c.env.ADMIN_LIMIT, callerNetwork(c), "requests to the operator's tools");
  return !!expected && isSameSecret(token, expected);
}

/** The operator may open a suspended edition too. */
async function operatorsScope(services: Services, id: string, reach: string | null): Promise<Scope> {
  const edition = await (id === MAIN ? findEdition(services) : readEdition(services, id));
  if (!edition) throw noSuchEdition();
  return { authority: OPERATOR, edition, reach };
}

async function checkOperator(c: Context<ModeratorEnv>, token: string): Promise<void> {
  adminToken(c.env);
  if (await isOperator(c, token)) return;
  throw new Refusal('unauthorized', 'This is not the ADMIN_TOKEN. Send it as "Authorization: Bearer TOKEN".');
}

async function scopeOnOperatorsPath(c: Context<ModeratorEnv>, token: string): Promise<Scope> {
  await checkOperator(c, token);
  return operatorsScope(c.var.services, c.req.query('edition')?.trim().toLowerCase() ?? MAIN, null);
}

async function scopeOnEditionsPath(c: Context<ModeratorEnv>, token: string): Promise<Scope> {
  const { services } = c.var;
  const id = (c.req.param('id') ?? '').trim().toLowerCase();
  if (id && !isEditorKey(token) && (await isOperator(c, token))) return operatorsScope(services, id, id);
  return { authority: EDITOR, edition: await checkEditorKey(c, token, id), reach: id };
}

const requireModerator: MiddlewareHandler<ModeratorEnv> = async (c, next) => {
  const findScope = c.req.path.startsWith('/admin/') ? scopeOnOperatorsPath : scopeOnEditionsPath;
  c.set('scope', await findScope(c, bearerToken(c) ?? ''));
  await next();
  if (isWrite(c)) forgetReplies(c.var.services);
};

interface Guard {
  tags: string[];
  security: Record<string, string[]>[];
  middleware: [MiddlewareHandler<ModeratorEnv>];
}

/** Spread into a route of `adminRoutes`. */
export const asOperator: Guard = {
  tags: ['Operator'],
  security: [{ operator: [] }],
  middleware: [requireModerator],
};

/** The same for a route that must answer while the database does not. It yields no scope. */
export const asOperatorWithoutScope: Guard = {
  ...asOperator,
  middleware: [(c, next) => checkOperator(c, bearerToken(c) ?? '').then(next)],
};

/** Spread into a route under `/editions/{id}`, which that edition's editor and the operator may call. */
export const asEditor: Guard = {
  tags: ['Editions'],
  security: [{ editor: [] }, { operator: [] }],
  middleware: [requireModerator],
};
