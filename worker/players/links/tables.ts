import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** Codes that sign in once. A player's spent ones go when they make the next. */
export const links = sqliteTable(
  'links',
  {
    codeHash: text('code_hash').primaryKey(),
    playerId: text('player_id').notNull(),
    expiresAt: integer('expires_at').notNull(),
    /** The hash of the token that it gave, by which that request knows that it won, even after a retry. */
    usedBy: text('used_by'),
    /** The session that made it. The link works only while that session has full powers. */
    madeBy: text('made_by'),
  },
  (table) => [index('links_by_player').on(table.playerId, table.expiresAt)],
);
