import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import { EDITOR } from '../identity/authority.ts';

/** The players who are kept out of an edition. */
export const bans = sqliteTable(
  'edition_bans',
  {
    playerId: text('player_id').notNull(),
    edition: text('edition').notNull(),
    /** The `Authority` behind it. The operator's ban is here only for a reader who has been erased. */
    authority: integer('authority').notNull().default(EDITOR),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.edition] }),
    index('bans_by_edition').on(table.edition, table.playerId),
  ],
);
