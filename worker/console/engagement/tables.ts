import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** The figures of an edition's closed day. A row is written once, in the order of the dates, and names no player. */
export const engagementDays = sqliteTable(
  'engagement_days',
  {
    edition: text('edition').notNull(),
    date: text('date').notNull(),
    /** Days since 1970 in UTC, as D1's quota counts them. */
    countedOn: integer('counted_on').notNull(),
    started: integer('started').notNull(),
    finished: integer('finished').notNull(),
    finishedUnranked: integer('finished_unranked').notNull(),
    newPlayers: integer('new_players').notNull(),
    /** The day's players who were new 1, 7 and 30 days before. */
    back1: integer('back_1').notNull(),
    back7: integer('back_7').notNull(),
    back30: integer('back_30').notNull(),
    /** JSON: the level and the medians of each puzzle that was solved. */
    medians: text('medians').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.edition, table.date] }),
    index('engagement_days_by_counting').on(table.countedOn, table.edition),
  ],
);
