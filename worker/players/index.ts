import { eq } from 'drizzle-orm';
import { exported, instantOf } from '../db/export.ts';
import type { Feature } from '../feature.ts';
import { adminRoutes } from './admin-routes.ts';
import { deletePlayer, deleteSessions } from './queries.ts';
import { routes } from './routes/players.ts';
import { players, sessions } from './tables.ts';

export { asAnyOwner, asOwner, asPlayer, assertActive, asVisitor, identify } from './auth.ts';
export {
  activeName,
  countSignUps,
  isActive,
  nameOf,
  nextDeleted,
  type PlayerRow,
  playerById,
  selectRecoveryFingerprint,
  setRecoveryHash,
  signedUpAt,
  statusOf,
  updateStatus,
} from './queries.ts';
export { lostPowers, newRecoveryCode, noSuchPlayer, presentPlayer, rename, retire } from './rules.ts';
export {
  isPlayOnly,
  limitTokens,
  type NewSession,
  newSession,
  ownerOfToken,
  type Place,
  playerByToken,
  type SignedIn,
  signingIn,
} from './sessions.ts';

export const playersFeature: Feature = {
  routes,
  adminRoutes,
  playerData: {
    exports: {
      player: exported({
        table: players,
        mine: (id) => eq(players.id, id),
        order: [players.id],
        fields: {
          id: players.id,
          name: players.name,
          status: players.status,
          createdAt: instantOf(players.createdAt),
        },
      }),
      devices: exported({
        table: sessions,
        mine: (id) => eq(sessions.playerId, id),
        order: [sessions.createdAt],
        fields: {
          signedInAt: instantOf(sessions.createdAt),
          site: sessions.site,
          device: sessions.device,
        },
      }),
    },
    erase: (id) => [deleteSessions({ id, keep: '' }), deletePlayer({ id })],
  },
};
