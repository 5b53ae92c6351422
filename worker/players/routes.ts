import { createRoute } from '@hono/zod-openapi';
import {
  NewPlayer,
  Player,
  RecoveryCode,
  RenameRequest,
  Session,
  SignUpRequest,
} from '../../shared/contract/players.ts';
import { forgetReplies } from '../http/cache.ts';
import { limitSignIns } from '../http/rate-limit.ts';
import { idOfCreation, SecretRetryHeader } from '../http/retry-key.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../http/router.ts';
import { asAnyPlayer, asPlayer } from './auth.ts';
import { deleteSessions } from './queries.ts';
import { presentPlayer, RECOVERY_CODE_LENGTH, rename, replaceRecoveryCode, signIn, signUp } from './rules.ts';

export const routes: Router = createRouter();
const tags = ['Players'];

routes.openapi(
  createRoute({
    method: 'post',
    path: '/players',
    operationId: 'createPlayer',
    summary: 'Create a player, under a generated name unless one is given',
    tags,
    middleware: [limitSignIns],
    request: { headers: SecretRetryHeader, body: jsonBody(SignUpRequest) },
    responses: {
      201: jsonReply(NewPlayer, 'The player, with the only copy of their token and recovery code'),
      ...problems('invalid_request', 'invalid_name', 'rate_limited'),
    },
  }),
  async (c) => {
    const code = await idOfCreation(c, RECOVERY_CODE_LENGTH);
    return c.json(await signUp(c.get('services'), code, c.req.valid('json').name), 201);
  },
);

routes.openapi(
  createRoute({
    method: 'post',
    path: '/sessions',
    operationId: 'signIn',
    summary: 'Sign in with a recovery code; other devices stay signed in',
    tags,
    middleware: [limitSignIns],
    request: { body: jsonBody(RecoveryCode) },
    responses: {
      201: jsonReply(Session, 'The player, with a new token'),
      ...problems('invalid_request', 'unauthorized', 'rate_limited'),
    },
  }),
  async (c) => c.json(await signIn(c.get('services'), c.req.valid('json').recoveryCode), 201),
);

routes.openapi(
  createRoute({
    method: 'get',
    path: '/players/me',
    operationId: 'getMe',
    summary: 'The player that the token belongs to',
    tags,
    ...asAnyPlayer,
    responses: { 200: jsonReply(Player, 'The player'), ...problems('unauthorized') },
  }),
  (c) => c.json(presentPlayer(c.get('player')), 200),
);

routes.openapi(
  createRoute({
    method: 'patch',
    path: '/players/me',
    operationId: 'renameMe',
    summary: 'Rename the player',
    tags,
    ...asPlayer,
    request: { body: jsonBody(RenameRequest) },
    responses: {
      200: jsonReply(Player, 'The player'),
      ...problems('invalid_request', 'unauthorized', 'banned', 'invalid_name', 'rate_limited'),
    },
  }),
  async (c) => {
    const player = await rename(c.get('services'), c.get('player').id, c.req.valid('json').name);
    forgetReplies(c.get('services'));
    return c.json(player, 200);
  },
);

routes.openapi(
  createRoute({
    method: 'delete',
    path: '/players/me/sessions',
    operationId: 'signOutOthers',
    summary: 'Sign every other device out',
    tags,
    ...asAnyPlayer,
    responses: {
      204: { description: 'Only this token still works' },
      ...problems('unauthorized', 'rate_limited'),
    },
  }),
  async (c) => {
    await c.get('services').db.all(deleteSessions({ id: c.get('player').id, keep: c.get('tokenHash') }));
    return c.body(null, 204);
  },
);

routes.openapi(
  createRoute({
    method: 'post',
    path: '/players/me/recovery-code',
    operationId: 'replaceRecoveryCode',
    summary: 'Replace the recovery code; the old one stops working',
    tags,
    ...asAnyPlayer,
    responses: { 201: jsonReply(RecoveryCode, 'The new code'), ...problems('unauthorized', 'rate_limited') },
  }),
  async (c) =>
    c.json({ recoveryCode: await replaceRecoveryCode(c.get('services'), c.get('player').id) }, 201),
);
