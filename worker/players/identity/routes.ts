import { NewPlayer, Player, RenameRequest, SignUpRequest } from '../../../shared/contract/players.ts';
import { forgetReplies } from '../../platform/http/cache.ts';
import { placeOf } from '../../platform/http/place.ts';
import { limitSignIns } from '../../platform/http/rate-limit.ts';
import { idOfCreation, SecretRetryHeader } from '../../platform/http/retry-key.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { asAnyReader, asOwner } from './auth.ts';
import { presentPlayer, RECOVERY_CODE_LENGTH, rename, signUp } from './rules.ts';
import { sessionRoutes } from './session-routes.ts';

export const routes: Router = createRouter();
const tags = ['Players'];

routes.openapi(
  {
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
  },
  async (c) => {
    const code = await idOfCreation(c, RECOVERY_CODE_LENGTH);
    return c.json(await signUp(c.get('services'), code, c.req.valid('json').name, placeOf(c)), 201);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/players/me',
    operationId: 'getMe',
    summary: 'The player that the token belongs to',
    tags,
    ...asAnyReader,
    responses: { 200: jsonReply(Player, 'The player'), ...problems('unauthorized') },
  },
  (c) => c.json(presentPlayer(c.get('player')), 200),
);

routes.openapi(
  {
    method: 'patch',
    path: '/players/me',
    operationId: 'renameMe',
    summary: 'Rename the player',
    tags,
    ...asOwner,
    request: { body: jsonBody(RenameRequest) },
    responses: {
      200: jsonReply(Player, 'The player'),
      ...problems('invalid_request', 'unauthorized', 'forbidden', 'banned', 'invalid_name', 'rate_limited'),
    },
  },
  async (c) => {
    const player = await rename(c.get('services'), c.get('player').id, c.req.valid('json').name);
    forgetReplies(c.get('services'));
    return c.json(player, 200);
  },
);

routes.mountAt('', sessionRoutes);
