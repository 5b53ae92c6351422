import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/**
 * A player's place in a ranking: a lower `key` is better, and among equals the earlier `since` is listed first.
 * In a contest's ranking by moves, `since` is no instant but the number that tie-break.ts describes.
 */
export const entries = sqliteTable(
  'entries',
  {
    playerId: text('player_id').notNull(),
    ranking: text('ranking').notNull(),
    key: integer('key').notNull(),
    since: integer('since').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.ranking] }),
    index('entries_in_order').on(table.ranking, table.key, table.since, table.playerId),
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
  takenAt: integer('taken_at'),
});

/** The periods whose rankings all have their snapshots. */
export const frozenPeriods = sqliteTable('frozen_periods', { name: text('name').primaryKey() });

/** A backup restores a row with one statement, which D1 limits to 100 KB. Stored lists depend on this number. */
export const ENTRANTS_IN_A_PART = 2000;

/**
 * Who was ranked in a contest when it closed, sorted by id and cut into parts. Part 0 is there even if nobody was.
 * A row never changes, or the draw could not be checked. The rows are long, so this table alone keeps its rowid.
 */
export const closedContests = sqliteTable(
  'closed_contests',
  {
    puzzleId: text('puzzle_id').notNull(),
    part: integer('part').notNull(),
    closesAt: integer('closes_at').notNull(),
    size: integer('size').notNull(),
    /** A JSON array of players' ids. An erased player's stays, and is only a salted hash. */
    entrants: text('entrants').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.puzzleId, table.part] }),
    index('closed_contests_by_time').on(table.closesAt),
  ],
);
