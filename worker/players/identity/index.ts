import { eq } from 'drizzle-orm';
import { booleanOf, exported, instantOf } from '../../platform/db/export.ts';
import type { Feature } from '../../platform/feature.ts';
import { deleteMerges, merging } from './merge.ts';
import { deletePlayer, deleteSessions } from './queries.ts';
import { routes } from './routes.ts';
import { merges, players, sessions } from './tables.ts';

export const playersFeature: Feature = {
  routes,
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
          setApart: booleanOf(players.isApart),
          setApartReason: players.apartReason,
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
