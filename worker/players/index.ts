import { eq } from 'drizzle-orm';
import { exported, instantOf } from '../db/export.ts';
import type { Feature } from '../feature.ts';
import { adminRoutes } from './admin-routes.ts';
import { deleteMerges, merging } from './merge.ts';
import { deletePlayer, deleteSessions } from './queries.ts';
import { routes } from './routes/players.ts';
import { merges, players, sessions } from './tables.ts';

export {
  asAnyOwner,
  asOwner,
  asOwnerOrReader,
  asPlayer,
  asReader,
  assertActive,
  asViewer,
  asVisitor,
  asVisitorOrReader,
  identify,
  unknownToken,
} from './auth.ts';
export { type Authority, EDITOR, OPERATOR, outranked } from './authority.ts';
export {
  advanceMerge,
  currentIdOf,
  endMerge,
  IS_ANY_MERGE_UNDER_WAY,
  type Merge,
  mergeStatements,
  ROWS_IN_A_STEP,
  recordMerge,
  selectMergeInto,
  selectOldestMerge,
} from './merge.ts';
export {
  activeName,
  MODERATOR,
  nameOf,
  nameUnlessErased,
  STRANGER,
  selectShown,
  type Viewer,
} from './names.ts';
export {
  countSignUps,
  editionOf,
  isActive,
  nextDeleted,
  type PlayerRow,
  playerById,
  selectRecoveryFingerprint,
  setRecoveryHash,
  signedUpAt,
  statusOf,
  updateStatus,
} from './queries.ts';
export {
  lostPowers,
  newRecoveryCode,
  noSuchPlayer,
  presentPlayer,
  rename,
  retire,
  signOut,
} from './rules.ts';
export {
  deleteOtherSessions,
  deleteSessionsIn,
  idOfSession,
  limitTokens,
  lineOfSession,
  makerOfToken,
  type NewSession,
  newSession,
  ownerOfToken,
  type Place,
  playerByToken,
  type SignedIn,
  signingIn,
} from './sessions.ts';
export { hostRefOf, insertVouched, type Vouched, vouchedByName, vouchedRowOf } from './vouched.ts';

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
          ref: players.hostRef,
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
      mergedPlayers: exported({
        table: merges,
        mine: (id) => eq(merges.playerId, id),
        order: [merges.mergedId],
        fields: { id: merges.mergedId, mergedAt: instantOf(merges.mergedAt) },
      }),
    },
    erase: (id) => [deleteSessions({ id }), deleteMerges({ id }), deletePlayer({ id })],
    merge: merging,
  },
};
