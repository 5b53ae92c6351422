import { eq } from 'drizzle-orm';
import type { Feature } from '../core/feature.ts';
import { exported, instantOf } from '../db/export.ts';
import { deletePlayer, deleteSessions } from './queries.ts';
import { routes } from './routes.ts';
import { adminRoutes } from './search.ts';
import { players, sessions } from './tables.ts';

export { asAnyPlayer, asPlayer, assertActive, asVisitor, identify } from './auth.ts';
export {
  activeName,
  isActive,
  nextDeleted,
  type PlayerRow,
  playerById,
  selectRecoveryFingerprint,
  signedUpAt,
  updateStatus,
} from './queries.ts';
export { noSuchPlayer, presentPlayer, rename, retire } from './rules.ts';
export { players };

export const playersFeature: Feature = {
  routes,
  adminRoutes,
  playerData: {
    exports: {
      player: exported(players, (id) => eq(players.id, id), {
        id: players.id,
        name: players.name,
        status: players.status,
        createdAt: instantOf(players.createdAt),
      }),
      devices: exported(sessions, (id) => eq(sessions.playerId, id), {
        signedInAt: instantOf(sessions.createdAt),
      }),
    },
    erase: (id) => [deleteSessions({ id, keep: '' }), deletePlayer({ id })],
  },
};
