import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** A player's place in a ranking. A lower `key` is better, and among equals the lower `tieBreak` is listed first. */
export const entries = sqliteTable(
  'entries',
  {
    playerId: text('player_id').notNull(),
    ranking: text('ranking').notNull(),
    key: integer('key').notNull(),
    /** When the key was reached. In a contest's ranking by moves, it is the number that contests/tie-break.ts describes. */
    tieBreak: integer('since').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.ranking] }),
    index('entries_in_order').on(table.ranking, table.key, table.tieBreak, table.playerId),
  ],
);

/** How many of a ranking's entries have each key, in blocks of `1 << SHIFT` keys. A rank is a sum of these. */
export const blocks = sqliteTable(
  'blocks',
  {
    ranking: text('ranking').notNull(),
    /** `key >> SHIFT`. */
    block: integer('block').notNull(),
    total: integer('total').notNull(),
    /** A JSON object. For each key in use, by its place in the block, it has the number of entries. */
    counts: text('counts').notNull(),
  },
  (table) => [primaryKey({ columns: [table.ranking, table.block] })],
);

/**
 * A rank reads one row for each block in use, which is 1,829 for a time of 26 hours in tenths.
 * Stored blocks depend on it, so a change needs a migration.
 */
export const SHIFT = 9;
