import { createRoute, z } from '@hono/zod-openapi';
import { PlayerChange } from '../../shared/contract/admin.ts';
import { ReaderParam } from '../../shared/contract/editions.ts';
import { IdParam } from '../../shared/contract/fields.ts';
import { MergeProgress, Player, PlayerToMerge } from '../../shared/contract/players.ts';
import type { Refusal } from '../core/refusal.ts';
import { asEditor } from '../editions/index.ts';
import type { Feature, PlayerData } from '../feature.ts';
import { forgetReplies } from '../http/cache.ts';
import { asOperator } from '../http/operator.ts';
import { spend } from '../http/rate-limit.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../http/router.ts';
import {
  asAnyOwner,
  asOwner,
  noSuchPlayer,
  OPERATOR,
  playerById,
  rename,
  unknownToken,
} from '../players/index.ts';
import { assertInNoOpenContest } from '../scores/index.ts';
import type { Services } from '../services.ts';
import { findVouchedReader } from '../studio/index.ts';
import { setBanned } from './ban.ts';
import { deleteAccount, resumeDeletion } from './erasure.ts';
import { exportAccount } from './export.ts';
import { assertNoMergeInto, type MergePlan, mergePlayer, planMerges, resumeMerge } from './merge.ts';
import { accessRoutes } from './routes/access.ts';

function exportSchemaOf(parts: PlayerData[]): z.ZodType {
  const Row = z.record(z.string(), z.unknown());
  const lists = parts.flatMap((part) => Object.keys(part.exports)).map((name) => [name, z.array(Row)]);
  return z.object({ exportedAt: z.string(), ...Object.fromEntries(lists), player: Row });
}

/** The stream is JSON already, which a route's type cannot know. */
async function sendExport(
  services: Services,
  parts: PlayerData[],
  merges: MergePlan,
  id: string,
  gone: () => Refusal = noSuchPlayer,
): Promise<never> {
  await assertNoMergeInto(services, merges, id);
  const headers = {
    'Content-Type': 'application/json',
    'Content-Disposition': 'attachment; filename="slideboard.json"',
  };
  const stream = await exportAccount(services, parts, id);
  if (!stream) throw gone();
  return new Response(stream, { headers }) as never;
}

function playerRoutes(parts: PlayerData[], merges: MergePlan): Router {
  const routes = createRouter();
  routes.openapi(
    createRoute({
      method: 'get',
      path: '/players/me/export',
      operationId: 'exportMe',
      summary: 'Everything that is stored about the player, but for the hashes of their secrets',
      tags: ['Players'],
      ...asAnyOwner,
      responses: {
        200: jsonReply(exportSchemaOf(parts), 'The data'),
        ...problems('unauthorized', 'forbidden', 'rate_limited'),
      },
    }),
    async (c) => {
      const { id } = c.get('player');
      await spend(c.env.PLAYER_WRITE_LIMIT, id, 'exports by this player');
      return sendExport(c.get('services'), parts, merges, id, unknownToken);
    },
  );

  routes.openapi(
    createRoute({
      method: 'delete',
      path: '/players/me',
      operationId: 'deleteMe',
      summary: 'Delete the player, with all their data',
      tags: ['Players'],
      ...asAnyOwner,
      responses: {
        204: { description: 'The player is gone' },
        ...problems('unauthorized', 'forbidden', 'rate_limited'),
      },
    }),
    async (c) => {
      await deleteAccount(c.get('services'), parts, c.get('player').id);
      forgetReplies(c.get('services'));
      return c.body(null, 204);
    },
  );

  routes.openapi(
    createRoute({
      method: 'post',
      path: '/players/me/merge',
      operationId: 'mergePlayer',
      summary: 'Fold the player of another token into this one; repeat the request until it is done',
      tags: ['Players'],
      ...asOwner,
      request: { body: jsonBody(PlayerToMerge) },
      responses: {
        200: jsonReply(MergeProgress, 'The merge has begun, or is done'),
        ...problems(
          'invalid_request',
          'unauthorized',
          'forbidden',
          'banned',
          'not_found',
          'conflict',
          'rate_limited',
        ),
      },
    }),
    async (c) => {
      const { services, player } = c.var;
      const done = await mergePlayer(services, merges, player, c.req.valid('json'));
      forgetReplies(services);
      return c.json({ done }, 200);
    },
  );
  return routes;
}

function operatorRoutes(parts: PlayerData[], merges: MergePlan): Router {
  const routes = createRouter();
  routes.openapi(
    createRoute({
      method: 'patch',
      path: '/players/{id}',
      operationId: 'changePlayer',
      summary: 'Rename, ban or unban a player',
      ...asOperator,
      request: { params: IdParam, body: jsonBody(PlayerChange) },
      responses: {
        200: jsonReply(Player, 'The player'),
        ...problems('invalid_request', 'not_found', 'invalid_name'),
      },
    }),
    async (c) => {
      const services = c.get('services');
      const { id } = c.req.valid('param');
      const { name, banned } = c.req.valid('json');
      const renamed = name === undefined ? undefined : await rename(services, id, name, OPERATOR);
      const player =
        renamed && banned === undefined ? renamed : await setBanned(services, parts, id, !!banned);
      forgetReplies(services);
      return c.json(player, 200);
    },
  );

  routes.openapi(
    createRoute({
      method: 'get',
      path: '/players/{id}/export',
      operationId: 'exportPlayer',
      summary: 'Everything that is stored about a player, to answer their request',
      ...asOperator,
      request: { params: IdParam },
      responses: {
        200: jsonReply(exportSchemaOf(parts), 'The data'),
        ...problems('invalid_request', 'not_found'),
      },
    }),
    async (c) => {
      const { id } = c.req.valid('param');
      if (!(await c.var.services.db.first(playerById({ id })))) throw noSuchPlayer();
      return sendExport(c.var.services, parts, merges, id);
    },
  );

  routes.openapi(
    createRoute({
      method: 'delete',
      path: '/players/{id}',
      operationId: 'erasePlayer',
      summary: 'Delete a player, with all their data',
      ...asOperator,
      request: { params: IdParam },
      responses: {
        204: { description: 'The player is gone' },
        ...problems('invalid_request', 'not_found', 'conflict'),
      },
    }),
    async (c) => {
      const { services } = c.var;
      const { id } = c.req.valid('param');
      if (!(await services.db.first(playerById({ id })))) throw noSuchPlayer();
      await assertInNoOpenContest(services, id);
      await deleteAccount(services, parts, id);
      forgetReplies(services);
      return c.body(null, 204);
    },
  );
  return routes;
}

function editorRoutes(parts: PlayerData[], merges: MergePlan): Router {
  const routes = createRouter();
  const refusals = problems('invalid_request', 'unauthorized', 'forbidden', 'not_found', 'switched_off');
  routes.openapi(
    createRoute({
      method: 'get',
      path: '/editions/{id}/players/{playerId}/export',
      operationId: 'exportReader',
      summary: 'Everything that is stored about a vouched player',
      ...asEditor,
      request: { params: ReaderParam },
      responses: { 200: jsonReply(exportSchemaOf(parts), 'The data'), ...refusals },
    }),
    async (c) => {
      const { services, edition } = c.var;
      const { id } = await findVouchedReader(services, {
        player: c.req.valid('param').playerId,
        edition: edition.id,
      });
      return sendExport(services, parts, merges, id);
    },
  );

  routes.openapi(
    createRoute({
      method: 'delete',
      path: '/editions/{id}/players/{playerId}',
      operationId: 'eraseReader',
      summary: 'Delete a vouched player, with all their data but a ban',
      ...asEditor,
      request: { params: ReaderParam },
      responses: { 204: { description: 'The player is gone' }, ...refusals, ...problems('conflict') },
    }),
    async (c) => {
      const { services, edition } = c.var;
      const { id } = await findVouchedReader(services, {
        player: c.req.valid('param').playerId,
        edition: edition.id,
      });
      await assertInNoOpenContest(services, id);
      await deleteAccount(services, parts, id);
      return c.body(null, 204);
    },
  );
  return routes;
}

/** Export, deletion, merges and bans, across the given features. */
export function accountFeature(features: Feature[]): Feature {
  const parts = features.flatMap((feature) => feature.playerData ?? []);
  const merges = planMerges(parts);
  return {
    routes: playerRoutes(parts, merges).route('/', accessRoutes).route('/', editorRoutes(parts, merges)),
    adminRoutes: operatorRoutes(parts, merges),
    async upkeep(services): Promise<void> {
      await resumeDeletion(services, parts);
      await resumeMerge(services, merges);
    },
  };
}
