import { integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** A friendship has two rows, one for each of the two. */
export const friendships = sqliteTable(
  'friendships',
  {
    playerId: text('player_id').notNull(),
    friendId: text('friend_id').notNull(),
    createdAt: integer('created_at').notNull(),
  },
  (table) => [primaryKey({ columns: [table.playerId, table.friendId] })],
);
