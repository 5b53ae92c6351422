// Who may play in an edition.
import { eq } from 'drizzle-orm';
import { exported } from '../db/export.ts';
import type { Feature } from '../feature.ts';
import { deleteBans, moveBans } from './queries.ts';
import { bans } from './tables.ts';

export {
  bannedAfter,
  deleteBan,
  deleteOperatorsBan,
  enrol,
  type InEdition,
  insertBan,
  isActiveIn,
  isBannedFrom,
  keepOperatorsBan,
  selectOperatorsBan,
  selectStatusIn,
  statusIn,
} from './queries.ts';
export { assertAtHome, assertRankable } from './rules.ts';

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
