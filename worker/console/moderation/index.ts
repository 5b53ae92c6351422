// What a moderator does with players, their scores and what they have written.

import * as z from 'zod';
import { PlayerChange, PlayerSearch, ScoreChange } from '../../../shared/contract/admin.ts';
import { Reader, ReaderScores, Readers } from '../../../shared/contract/editions.ts';
import { Id, PageQuery } from '../../../shared/contract/fields.ts';
import { assertInNoOpenContest } from '../../leaderboard/contests/entry.ts';
import type { Feature } from '../../platform/feature.ts';
import { jsonReply } from '../../platform/http/router.ts';
import { deleteAccount } from '../../players/account/erasure.ts';
import { sendExport } from '../../players/account/export.ts';
import type { Registry } from '../../players/account/registry.ts';
import { ConsoleRouter } from '../router.ts';
import { messageRoutes } from './messages.ts';
import { operatorRoutes } from './operator-routes.ts';
import { searchPlayers } from './player-search.ts';
import { changePlayer, findOwnPlayer, findPlayer } from './players.ts';
import { readScores, setHidden } from './scores.ts';

function addPlayerRoutes(router: ConsoleRouter, registry: Registry): void {
  const params = { playerId: Id };

  router.share(
    {
      method: 'get',
      path: '/players',
      operationIds: ['findPlayers', 'findReaders'],
      summary: 'Find players by id, or by a part of their name, whatever its case or accents',
      query: PlayerSearch,
      responses: { 200: jsonReply(Readers, 'A page') },
    },
    async ({ services, query, ...scope }, c) => c.json(await searchPlayers(services, scope, query)),
  );

  router.share(
    {
      method: 'patch',
      path: '/players/{playerId}',
      operationIds: ['changePlayer', 'changeReader'],
      summary:
        "Rename, set apart, ban or unban a player; an editor's ban holds in their edition, and the operator's in all",
      params,
      body: PlayerChange,
      responses: { 200: jsonReply(Reader, 'The player') },
      refusals: ['forbidden', 'invalid_name'],
    },
    async ({ services, params, body, ...scope }, c) =>
      c.json(await changePlayer(services, registry, scope, params.playerId, body)),
  );

  router.share(
    {
      method: 'get',
      path: '/players/{playerId}/export',
      operationIds: ['exportPlayer', 'exportReader'],
      summary: 'Everything that is stored about a player, to answer their request',
      params,
      responses: { 200: jsonReply(registry.exportSchema, 'The data') },
      refusals: ['forbidden'],
    },
    async ({ services, params, ...scope }) =>
      sendExport(services, registry, (await findOwnPlayer(services, scope, params.playerId)).id),
  );

  router.share(
    {
      method: 'delete',
      path: '/players/{playerId}',
      operationIds: ['erasePlayer', 'eraseReader'],
      summary: "Delete a player, with all their data but a vouched reader's ban",
      params,
      responses: { 204: { description: 'The player is gone' } },
      refusals: ['forbidden', 'conflict'],
    },
    async ({ services, params, ...scope }, c) => {
      const { id } = await findOwnPlayer(services, scope, params.playerId);
      await assertInNoOpenContest(services, id);
      await deleteAccount(services, registry.parts, id);
      return c.body(null, 204);
    },
  );

  router.share(
    {
      method: 'get',
      path: '/players/{playerId}/scores',
      operationIds: ['getStoredScores', 'getReaderScores'],
      summary: "A player's stored scores, with their moves",
      params,
      query: PageQuery,
      responses: { 200: jsonReply(ReaderScores, 'A page') },
    },
    async ({ services, params, query, ...scope }, c) => {
      const player = await findPlayer(services, scope, params.playerId);
      return c.json({
        player,
        ...(await readScores(services, { player: player.id, edition: scope.reach }, query)),
      });
    },
  );

  router.share(
    {
      method: 'patch',
      path: '/players/{playerId}/scores/{scoreId}',
      operationIds: ['changeScore', 'changeReaderScore'],
      summary: 'Hide or restore a score',
      params: { ...params, scoreId: z.string().max(100) },
      body: ScoreChange,
      responses: { 204: { description: 'Every ranking has followed' } },
      refusals: ['forbidden'],
    },
    async ({ services, params, body, reach, authority }, c) => {
      const score = { player: params.playerId, id: params.scoreId, edition: reach };
      await setHidden(services, score, body.hidden, authority);
      return c.body(null, 204);
    },
  );
}

export function moderationFeature(registry: Registry): Feature {
  const router = new ConsoleRouter();
  addPlayerRoutes(router, registry);
  router.adminRoutes.mountAt('', operatorRoutes, messageRoutes);
  return router;
}
