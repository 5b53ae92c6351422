import { IdParam, PageQuery } from '../../../../shared/contract/fields.ts';
import { GamesQuery, LinkCode, ReadRequest } from '../../../../shared/contract/game-requests.ts';
import { GamePage, GamesStatus, Inbox, MyGames, TeamGames } from '../../../../shared/contract/games.ts';
import { readCode } from '../../../platform/codes.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../../../platform/http/router.ts';
import { upgrade } from '../../../platform/http/socket.ts';
import { asPlayer, asVisitor } from '../../../players/identity/auth.ts';
import { clockOf, noSuchGame } from '../change.ts';
import { markRead, readInbox, readStatus } from '../inbox.ts';
import { listGames, listMyGames, readGame } from '../pages.ts';
import { gameById } from '../storage/reads.ts';
import { tags, theGame } from './action.ts';

export const readRoutes: Router = createRouter();
const refusals = problems('invalid_request', 'unauthorized', 'banned', 'not_found', 'switched_off');

readRoutes.openapi(
  {
    method: 'get',
    path: '/games',
    operationId: 'getGames',
    summary: 'The waiting room, or the running or finished games, newest first',
    tags,
    ...asVisitor,
    request: { query: GamesQuery },
    responses: { 200: jsonReply(TeamGames, 'A page'), ...refusals },
  },
  async (c) => c.json(await listGames(c.var.services, c.var.visitor?.id, c.req.valid('query')), 200),
);

readRoutes.openapi(
  {
    method: 'get',
    path: '/games/mine',
    operationId: 'getMyGames',
    summary: "The player's games, those where it is their turn first, and their rating",
    tags,
    ...asPlayer,
    request: { query: PageQuery },
    responses: { 200: jsonReply(MyGames, 'A page'), ...refusals },
  },
  async (c) => c.json(await listMyGames(c.var.services, c.var.player.id, c.req.valid('query')), 200),
);

readRoutes.openapi(
  {
    method: 'get',
    path: '/games/status',
    operationId: 'getGamesStatus',
    summary: 'What waits for the player. It is cheap, and the one to poll',
    tags,
    ...asPlayer,
    responses: { 200: jsonReply(GamesStatus, 'Turns, invitations and unread notices'), ...refusals },
  },
  async (c) => c.json(await readStatus(c.var.services, c.var.player.id), 200),
);

readRoutes.openapi(
  {
    method: 'get',
    path: '/games/notices',
    operationId: 'getNotices',
    summary: "The player's latest 50 notices, newest first",
    tags,
    ...asPlayer,
    responses: { 200: jsonReply(Inbox, 'The inbox'), ...refusals },
  },
  async (c) => c.json(await readInbox(c.var.services, c.var.player.id), 200),
);

readRoutes.openapi(
  {
    method: 'post',
    path: '/games/notices/read',
    operationId: 'markNoticesRead',
    summary: 'Mark notices as read',
    tags,
    ...asPlayer,
    request: { body: jsonBody(ReadRequest) },
    responses: { 204: { description: 'Done' }, ...refusals },
  },
  async (c) => {
    const { services, player } = c.var;
    const { until } = c.req.valid('json');
    await services.db.all(
      markRead({ player: player.id, until: until ? Date.parse(until) : services.runtime.now() }),
    );
    return c.body(null, 204);
  },
);

readRoutes.openapi(
  {
    method: 'get',
    path: '/games/{id}',
    operationId: 'getGame',
    summary: 'A game, as far as the reader may see it',
    tags,
    ...asVisitor,
    request: { params: IdParam, query: LinkCode },
    responses: { 200: theGame, ...refusals },
  },
  async (c) => {
    const { code } = c.req.valid('query');
    const linkCode = code && readCode(code);
    return c.json(
      await readGame(c.var.services, c.req.valid('param').id, c.var.visitor?.id, { linkCode }),
      200,
    );
  },
);

readRoutes.openapi(
  {
    method: 'get',
    path: '/games/{id}/record',
    operationId: 'getGameRecord',
    summary: 'The same with every turn and message, as a download',
    tags,
    ...asVisitor,
    request: { params: IdParam },
    responses: { 200: jsonReply(GamePage, 'The record'), ...refusals },
  },
  async (c) => {
    const record = await readGame(c.var.services, c.req.valid('param').id, c.var.visitor?.id, {
      isWhole: true,
    });
    return c.json(record, 200, {
      'Content-Disposition': `attachment; filename="slideboard-${record.id}.json"`,
    });
  },
);

readRoutes.openapi(
  {
    method: 'get',
    path: '/games/{id}/socket',
    operationId: 'watchGame',
    summary: 'A WebSocket that sends `{"type":"changed"}` after each change, and nothing else',
    tags,
    request: { params: IdParam },
    responses: {
      101: { description: 'Connected' },
      ...problems('invalid_request', 'not_found', 'switched_off'),
    },
  },
  async (c) => {
    const { id } = c.req.valid('param');
    if (!(await c.var.services.db.first(gameById({ id })))) throw noSuchGame();
    return upgrade(c, () => clockOf(c.var.services, id));
  },
);
