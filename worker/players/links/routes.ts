import { PlayerName, Session } from '../../../shared/contract/players.ts';
import { Link, LinkCode, LinkRequest } from '../../../shared/contract/sign-in.ts';
import { placeOf } from '../../platform/http/place.ts';
import { limitSignIns } from '../../platform/http/rate-limit.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { asAnyOwner } from '../identity/auth.ts';
import { createLink, findLinkOwner, signInByLink } from './rules.ts';

export const routes: Router = createRouter();
const tags = ['Signing in'];
const refusals = problems('invalid_request', 'unauthorized', 'rate_limited');

routes.openapi(
  {
    method: 'post',
    path: '/players/me/links',
    operationId: 'createLink',
    summary: 'Make a code that signs another device in once, within ten minutes',
    tags,
    ...asAnyOwner,
    request: { body: jsonBody(LinkRequest) },
    responses: { 201: jsonReply(Link, 'The only copy of the code'), ...refusals, ...problems('forbidden') },
  },
  async (c) => c.json(await createLink(c.var.services, c.var.player, c.req.valid('json').playOnly), 201),
);

routes.openapi(
  {
    method: 'post',
    path: '/links/owner',
    operationId: 'getLinkOwner',
    summary: "Whose a link's code is; this does not use it up",
    tags,
    middleware: [limitSignIns],
    request: { body: jsonBody(LinkCode) },
    responses: { 200: jsonReply(PlayerName, 'The player'), ...refusals },
  },
  async (c) => c.json(await findLinkOwner(c.var.services, c.req.valid('json').code), 200),
);

routes.openapi(
  {
    method: 'post',
    path: '/sessions/link',
    operationId: 'signInByLink',
    summary: "Sign in with a link's code, which then stops working",
    tags,
    middleware: [limitSignIns],
    request: { body: jsonBody(LinkCode) },
    responses: { 201: jsonReply(Session, 'The player, with a new token'), ...refusals },
  },
  async (c) => c.json(await signInByLink(c.var.services, c.req.valid('json').code, placeOf(c)), 201),
);
