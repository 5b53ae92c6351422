// Who may play in an edition.
import { eq } from 'drizzle-orm';
import { exported } from '../../platform/db/export.ts';
import type { Feature } from '../../platform/feature.ts';
import { deleteBans, moveBans } from './queries.ts';
import { bans } from './tables.ts';

export const admissionFeature: Feature = {
  playerData: {
    exports: {
      editionBans: exported({
        table: bans,
        mine: (player) => eq(bans.playerId, player),
        order: [bans.edition],
        fields: { edition: bans.edition },
      }),
    },
    erase: (player) => [deleteBans({ player })],
    merge: { begin: moveBans },
  },
};
