import { sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import { UNTIMED_REASONS } from '../../../shared/contract/scores.ts';

/** When a player first started a puzzle. */
export const starts = sqliteTable(
  'starts',
  {
    puzzleId: text('puzzle_id').notNull(),
    playerId: text('player_id').notNull(),
    startedAt: integer('started_at').notNull(),
  },
  (table) => [primaryKey({ columns: [table.puzzleId, table.playerId] })],
);

/** A player's first solve of a puzzle, and their best improvements. With the history, every ranking can be rebuilt from these. */
export const scores = sqliteTable(
  'scores',
  {
    playerId: text('player_id').notNull(),
    puzzleId: text('puzzle_id').notNull(),
    movesHash: text('moves_hash').notNull(),
    /** Drawn by the request that stored the score, which is how it knows that it did, even after a retry. */
    id: text('id').notNull(),
    moveCount: integer('move_count').notNull(),
    points: integer('points').notNull(),
    timeMs: integer('time_ms'),
    untimedReason: text('untimed_reason', { enum: UNTIMED_REASONS }),
    /** The `Authority` that has hidden it, or 0. A hidden score counts for nothing. */
    hidden: integer('hidden').notNull().default(sql`false`),
    createdAt: integer('created_at').notNull(),
    /** In blank notation, a letter each. After the figures, so that reading those never loads a long list. */
    moves: text('moves').notNull(),
    /** The hash of the moves with their loops cut out. Null if they have none, and in a score that 1.0.0 stored. */
    pathHash: text('path_hash'),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.puzzleId, table.movesHash] }),
    index('scores_by_moves').on(table.puzzleId, table.movesHash),
  ],
);

/** A player's result on a puzzle whose scores have been thinned. These rows stay for good, so they are short. */
export const history = sqliteTable(
  'history',
  {
    playerId: text('player_id').notNull(),
    /** The puzzle's number in `historyPuzzles`. */
    number: integer('number').notNull(),
    moveCount: integer('move_count').notNull(),
    points: integer('points').notNull(),
    timeMs: integer('time_ms'),
    /** When the points were reached, which orders a tie in the totals. */
    pointsSince: integer('points_since').notNull(),
  },
  (table) => [primaryKey({ columns: [table.playerId, table.number] })],
);

/** Gives each thinned puzzle a number, which takes 2 bytes in the history where its id would take 17. */
export const historyPuzzles = sqliteTable('history_puzzles', {
  number: integer('number').primaryKey(),
  puzzleId: text('puzzle_id').notNull().unique(),
});
