import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** How far thinning has come. It has one row at most. */
export const thinning = sqliteTable('thinning', {
  id: integer('id').primaryKey(),
  /** The puzzles of earlier dates are thinned: their rankings are worked out, and any entries that are left mean nothing. */
  rankedFrom: text('ranked_from').notNull().default(''),
  /** The puzzles of earlier dates have no entries left, and all their scores are packed. */
  packedUntil: text('next_date').notNull(),
  /** `KEEP_DAYS` has removed the move lists of earlier dates. */
  movesFrom: text('moves_from').notNull().default(''),
  /** The rows that it wrote on `billingDay`, which counts days since 1970 in UTC, as D1's quota does. */
  written: integer('written').notNull(),
  billingDay: integer('billing_day').notNull(),
});
