import { IdParam } from '../../../shared/contract/fields.ts';
import { PastRaces, Race, RacesQuery, Room, RoomParam, RoomRequest } from '../../../shared/contract/races.ts';
import { idOfCreation, RetryHeader } from '../../platform/http/retry-key.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { upgrade } from '../../platform/http/socket.ts';
import { unlessOff } from '../../platform/http/switch.ts';
import { asPlayer } from '../../players/identity/auth.ts';
import { listRaces, readRace } from './results.ts';
import { CODE_LENGTH, createRoom, findRoom, roomOf } from './rooms.ts';

export const routes: Router = createRouter();
const tags = ['Races'];
const refusals = problems('invalid_request', 'not_found', 'switched_off');

routes.use('/rooms/*', unlessOff('RACES', 'races'));

routes.openapi(
  {
    method: 'post',
    path: '/rooms',
    operationId: 'createRoom',
    summary: 'Open a room, with the player as its host',
    tags,
    ...asPlayer,
    request: { headers: RetryHeader, body: jsonBody(RoomRequest) },
    responses: {
      201: jsonReply(Room, 'The room'),
      ...problems('invalid_request', 'unauthorized', 'banned', 'switched_off', 'conflict'),
    },
  },
  async (c) => {
    const code = await idOfCreation(c, CODE_LENGTH);
    return c.json(await createRoom(c.get('services'), code, c.get('player').id, c.req.valid('json')), 201);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/rooms/races',
    operationId: 'getRaces',
    summary: "A player's races, newest first",
    tags,
    request: { query: RacesQuery },
    responses: { 200: jsonReply(PastRaces, 'A page'), ...refusals },
  },
  async (c) => {
    const { player, ...page } = c.req.valid('query');
    return c.json(await listRaces(c.get('services'), player, page), 200);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/rooms/races/{id}',
    operationId: 'getRace',
    summary: "A finished round, with every racer's moves",
    tags,
    request: { params: IdParam },
    responses: { 200: jsonReply(Race, 'The race'), ...refusals },
  },
  async (c) => c.json(await readRace(c.get('services'), c.req.valid('param').id), 200),
);

routes.openapi(
  {
    method: 'get',
    path: '/rooms/{code}',
    operationId: 'getRoom',
    summary: 'An open room',
    tags,
    request: { params: RoomParam },
    responses: { 200: jsonReply(Room, 'The room'), ...refusals },
  },
  async (c) => c.json(await findRoom(c.get('services'), c.req.valid('param').code), 200),
);

routes.openapi(
  {
    method: 'get',
    path: '/rooms/{code}/socket',
    operationId: 'connectToRoom',
    summary: "The room's WebSocket. The token goes in the first message, never in the address",
    tags,
    request: { params: RoomParam },
    responses: { 101: { description: 'Connected' }, ...refusals },
  },
  (c) => upgrade(c, () => roomOf(c.get('services'), c.req.valid('param').code)),
);
