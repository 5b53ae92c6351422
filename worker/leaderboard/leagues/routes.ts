import { IdParam } from '../../../shared/contract/fields.ts';
import { League, LeagueRequest, Members, MembersQuery, MyLeagues } from '../../../shared/contract/leagues.ts';
import { idOfCreation, RetryHeader } from '../../platform/http/retry-key.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { asOwner, asPlayer, asReader } from '../../players/identity/auth.ts';
import { orEditor } from './owner.ts';
import { leaguesOfPlayer } from './queries.ts';
import { assertOwner, createLeague, findLeague, listMembers, renameLeague } from './rules.ts';

const ID_LENGTH = 12;

export const routes: Router = createRouter();
const tags = ['Leagues'];
const theLeague = jsonReply(League, 'The league');

routes.openapi(
  {
    method: 'post',
    path: '/leagues',
    operationId: 'createLeague',
    summary: "Create a league, which the player or the editor key's edition then owns",
    tags,
    ...orEditor(asOwner),
    request: { headers: RetryHeader, body: jsonBody(LeagueRequest) },
    responses: {
      201: theLeague,
      ...problems('invalid_request', 'unauthorized', 'forbidden', 'banned', 'conflict', 'invalid_name'),
    },
  },
  async (c) => {
    const { services, owner } = c.var;
    const id = await idOfCreation({ req: c.req, var: { services, player: owner } }, ID_LENGTH);
    return c.json(await createLeague(services, id, owner, c.req.valid('json').name), 201);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/players/me/leagues',
    operationId: 'getMyLeagues',
    summary: 'The leagues that the player owns or has joined',
    tags,
    ...asReader,
    responses: { 200: jsonReply(MyLeagues, 'The leagues'), ...problems('unauthorized', 'banned') },
  },
  async (c) => {
    const rows = await c.get('services').db.all(leaguesOfPlayer({ player: c.get('player').id }));
    return c.json({ leagues: rows }, 200);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/leagues/{id}',
    operationId: 'getLeague',
    summary: "A league's name",
    tags,
    request: { params: IdParam },
    responses: { 200: theLeague, ...problems('invalid_request', 'not_found') },
  },
  async (c) => {
    const { id, name } = await findLeague(c.get('services'), c.req.valid('param').id);
    return c.json({ id, name }, 200);
  },
);

routes.openapi(
  {
    method: 'patch',
    path: '/leagues/{id}',
    operationId: 'renameLeague',
    summary: 'Rename a league, as its owner',
    tags,
    ...orEditor(asOwner),
    request: { params: IdParam, body: jsonBody(LeagueRequest) },
    responses: {
      200: theLeague,
      ...problems('invalid_request', 'unauthorized', 'forbidden', 'not_found', 'invalid_name'),
    },
  },
  async (c) => {
    const { id } = c.req.valid('param');
    await assertOwner(c.get('services'), id, c.var.owner);
    return c.json(await renameLeague(c.get('services'), id, c.req.valid('json').name), 200);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/leagues/{id}/members',
    operationId: 'getMembers',
    summary: "A league's members, newest first, for its owner",
    tags,
    ...orEditor(asPlayer),
    request: { params: IdParam, query: MembersQuery },
    responses: {
      200: jsonReply(Members, 'A page'),
      ...problems('invalid_request', 'unauthorized', 'forbidden', 'not_found'),
    },
  },
  async (c) => {
    const { id } = c.req.valid('param');
    await assertOwner(c.get('services'), id, c.var.owner);
    return c.json(await listMembers(c.get('services'), id, c.req.valid('query'), c.var.owner), 200);
  },
);
