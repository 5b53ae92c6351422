import { createRoute } from '@hono/zod-openapi';
import { PlayerChange, ScoreChange } from '../../../shared/contract/admin.ts';
import {
  Reader,
  ReaderParam,
  ReaderScoreParam,
  ReaderScores,
  ReaderSearch,
  Readers,
} from '../../../shared/contract/editions.ts';
import { IdParam, PageQuery } from '../../../shared/contract/fields.ts';
import { selectOperatorsBan } from '../../admission/index.ts';
import { asEditor } from '../../editions/index.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../../http/router.ts';
import { EDITOR, outranked, rename } from '../../players/index.ts';
import { readScores, setHidden } from '../../scores/index.ts';
import { findReader, findVouchedReader, searchReaders, setBannedFrom } from '../readers.ts';

export const readerRoutes: Router = createRouter();
const refusals = ['invalid_request', 'unauthorized', 'switched_off', 'not_found'] as const;

readerRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/editions/{id}/players',
    operationId: 'findReaders',
    summary: "Find an edition's players, or list those who are banned from it",
    ...asEditor,
    request: { params: IdParam, query: ReaderSearch },
    responses: { 200: jsonReply(Readers, 'A page'), ...problems(...refusals) },
  }),
  async (c) => c.json(await searchReaders(c.var.services, c.var.edition, c.req.valid('query')), 200),
);

readerRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/editions/{id}/players/{playerId}/scores',
    operationId: 'getReaderScores',
    summary: "A player's stored scores in this edition, with their moves",
    ...asEditor,
    request: { params: ReaderParam, query: PageQuery },
    responses: { 200: jsonReply(ReaderScores, 'A page'), ...problems(...refusals) },
  }),
  async (c) => {
    const { services, edition } = c.var;
    const who = { player: c.req.valid('param').playerId, edition: edition.id };
    const player = await findReader(services, who);
    return c.json({ player, ...(await readScores(services, who, c.req.valid('query'))) }, 200);
  },
);

readerRoutes.openapi(
  createRoute({
    method: 'patch',
    path: '/editions/{id}/players/{playerId}',
    operationId: 'changeReader',
    summary: 'Ban a player from this edition or let them back in, or rename a vouched one',
    ...asEditor,
    request: { params: ReaderParam, body: jsonBody(PlayerChange) },
    responses: {
      200: jsonReply(Reader, 'The player'),
      ...problems(...refusals, 'forbidden', 'invalid_name'),
    },
  }),
  async (c) => {
    const { services, edition } = c.var;
    const who = { player: c.req.valid('param').playerId, edition: edition.id };
    const { name, banned } = c.req.valid('json');
    const reader = await (name === undefined ? findReader : findVouchedReader)(services, who);
    // A rename must not be stored if the unban that comes with it is refused.
    if (banned === false && (await services.db.first(selectOperatorsBan(who))))
      throw outranked('banned this player');
    if (name !== undefined) reader.name = (await rename(services, who.player, name, EDITOR)).name;
    if (banned || (banned === false && reader.banned)) await setBannedFrom(services, who, banned);
    return c.json({ ...reader, banned: banned ?? reader.banned }, 200);
  },
);

readerRoutes.openapi(
  createRoute({
    method: 'patch',
    path: '/editions/{id}/players/{playerId}/scores/{scoreId}',
    operationId: 'changeReaderScore',
    summary: 'Hide or restore a score in this edition',
    ...asEditor,
    request: { params: ReaderScoreParam, body: jsonBody(ScoreChange) },
    responses: { 204: { description: 'Every ranking has followed' }, ...problems(...refusals, 'forbidden') },
  }),
  async (c) => {
    const { playerId: player, scoreId: id } = c.req.valid('param');
    await setHidden(c.var.services, { player, id, edition: c.var.edition.id }, c.req.valid('json').hidden);
    return c.body(null, 204);
  },
);
