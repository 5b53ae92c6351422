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

/** How many entries share a key (level 1), and how many share `key >> SHIFT` (level 0). Ranks are sums of these. */
export const counts = sqliteTable(
  'counts',
  {
    ranking: text('ranking').notNull(),
    level: integer('level').notNull(),
    bucket: integer('bucket').notNull(),
    n: integer('n').notNull(),
  },
  (table) => [primaryKey({ columns: [table.ranking, table.level, table.bucket] })],
);

/**
 * A rank reads at most 512 exact counts, and one coarse count for each 512 keys in use: 1,829 for the
 * widest key, a time of 26 hours in tenths. Stored counts depend on it, so a change needs a migration.
 */
export const SHIFT = 9;

/** What is left of a thinned ranking. */
export const snapshots = sqliteTable('snapshots', {
  ranking: text('ranking').primaryKey(),
  total: integer('total').notNull(),
  /** Its first entries in order, as a JSON array of `[playerId, key]`. */
  leaders: text('leaders').notNull(),
  /** An erased reader may come back under the same id, and must not get their old places back. */
  takenAt: integer('taken_at').notNull(),
});

/** The periods whose rankings all have their snapshots. */
export const frozenPeriods = sqliteTable('frozen_periods', { name: text('name').primaryKey() });
