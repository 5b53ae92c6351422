import { createRoute } from '@hono/zod-openapi';
import type { Feature } from '../core/feature.ts';
import { createRouter, problems } from '../http/router.ts';
import { asAnyPlayer } from '../players/index.ts';
import { deleteAccount, resumeDeletion } from './erasure.ts';

/** What a player can do with all their data, across the given features. */
export function accountFeature(features: Feature[]): Feature {
  const parts = features.flatMap((feature) => feature.playerData ?? []);
  const routes = createRouter();

  routes.openapi(
    createRoute({
      method: 'delete',
      path: '/players/me',
      operationId: 'deleteMe',
      summary: 'Delete the player, with all their data',
      tags: ['Players'],
      ...asAnyPlayer,
      responses: { 204: { description: 'The player is gone' }, ...problems('unauthorized', 'rate_limited') },
    }),
    async (c) => {
      await deleteAccount(c.get('services'), parts, c.get('player').id);
      return c.body(null, 204);
    },
  );

  return { routes, upkeep: (services) => resumeDeletion(services, parts) };
}
