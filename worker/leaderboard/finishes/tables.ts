import { integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** A player's first unranked finish of a puzzle. Its moves were replayed, and are not kept. */
export const finishes = sqliteTable(
  'finishes',
  {
    playerId: text('player_id').notNull(),
    puzzleId: text('puzzle_id').notNull(),
    moveCount: integer('move_count').notNull(),
    createdAt: integer('created_at').notNull(),
  },
  (table) => [primaryKey({ columns: [table.playerId, table.puzzleId] })],
);
