import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** How far thinning has come. It has one row, once thinning has begun. */
export const thinning = sqliteTable('thinning', {
  id: integer('id').primaryKey(),
  /** Every earlier date is done. */
  nextDate: text('next_date').notNull(),
  /** The rows that it wrote on `billingDay`, which counts days since 1970 in UTC, as D1's quota does. */
  written: integer('written').notNull(),
  billingDay: integer('billing_day').notNull(),
});
