import { index, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** The players whom an editor keeps out of their edition. */
export const bans = sqliteTable(
  'edition_bans',
  { playerId: text('player_id').notNull(), edition: text('edition').notNull() },
  (table) => [
    primaryKey({ columns: [table.playerId, table.edition] }),
    index('bans_by_edition').on(table.edition, table.playerId),
  ],
);
