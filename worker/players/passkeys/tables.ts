import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const passkeys = sqliteTable(
  'passkeys',
  {
    /** A hash of the credential's id, which itself may be a thousand bytes long. */
    id: text('id').primaryKey(),
    playerId: text('player_id').notNull(),
    credentialId: text('credential_id').notNull(),
    /** In COSE form, as base64url. */
    publicKey: text('public_key').notNull(),
    counter: integer('counter').notNull(),
    device: text('device'),
    createdAt: integer('created_at').notNull(),
    /** The session that made it, which may have signed itself out since. Null if that is not known. */
    madeBy: text('made_by'),
  },
  (table) => [index('passkeys_by_player').on(table.playerId, table.createdAt)],
);

/** What an authenticator has been asked to sign. It names no player. */
export const challenges = sqliteTable(
  'challenges',
  {
    /** A hash of the challenge and of what it is for. */
    id: text('id').primaryKey(),
    expiresAt: integer('expires_at').notNull(),
    /** The mark of the request that used it, by which that request knows that it won, even after a retry. */
    usedBy: text('used_by'),
  },
  (table) => [index('challenges_by_expiry').on(table.expiresAt)],
);
