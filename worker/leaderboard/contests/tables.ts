import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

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
    /** 0 marks a list that was lost: a restore stores an empty one for a contest that closed after the backup. */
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
