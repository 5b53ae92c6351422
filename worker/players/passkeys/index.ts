import { eq } from 'drizzle-orm';
import { exported, instantOf } from '../../platform/db/export.ts';
import { build } from '../../platform/db/statement.ts';
import type { Feature } from '../../platform/feature.ts';
import { mergeStatements } from '../identity/merge.ts';
import { deletePasskeys } from './queries.ts';
import { routes } from './routes.ts';
import { passkeys } from './tables.ts';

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
    merge: {
      begin: mergeStatements(({ from }) => build.delete(passkeys).where(eq(passkeys.playerId, from))),
    },
  },
};
