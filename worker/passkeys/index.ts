import { eq, sql } from 'drizzle-orm';
import { exported, instantOf } from '../db/export.ts';
import type { Feature } from '../feature.ts';
import { mergeStatements } from '../players/index.ts';
import { deletePasskeys } from './queries.ts';
import { routes } from './routes.ts';
import { passkeys } from './tables.ts';

export { deletePasskeysMadeBy, selectHasPasskey } from './queries.ts';

export const passkeysFeature: Feature = {
  routes,
  playerData: {
    exports: {
      passkeys: exported({
        table: passkeys,
        mine: (player) => eq(passkeys.playerId, player),
        order: [passkeys.createdAt],
        fields: {
          device: passkeys.device,
          publicKey: passkeys.publicKey,
          createdAt: instantOf(passkeys.createdAt),
        },
      }),
    },
    erase: (player) => [deletePasskeys({ player })],
    merge: { begin: mergeStatements(({ from }) => sql`delete from ${passkeys} where player_id = ${from}`) },
  },
};
