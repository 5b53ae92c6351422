import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/**
 * Who was ranked in a contest when it closed. A row never changes, or the draw could not be checked.
 * Its rows are long, so this table alone keeps its rowid.
 */
export const closedContests = sqliteTable(
  'closed_contests',
  {
    puzzleId: text('puzzle_id').primaryKey(),
    closesAt: integer('closes_at').notNull(),
    /** A sorted JSON array of players' ids. An erased player's stays, and is only a salted hash. */
    entrants: text('entrants', { mode: 'json' }).$type<string[]>().notNull(),
  },
  (table) => [index('closed_contests_by_time').on(table.closesAt)],
);
