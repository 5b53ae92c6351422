import { sql } from 'drizzle-orm';
import { index, integer, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';

/** The only table that holds players' names. */
export const players = sqliteTable(
  'players',
  {
    id: text('id').primaryKey(),
    name: text('name').notNull(),
    /** The name without case or accents, for search. */
    nameKey: text('name_key').notNull(),
    recoveryHash: text('recovery_hash'),
    /** Only an `active` player is ranked. A `deleted` row stays until the rest of their data is gone. */
    status: text('status', { enum: ['active', 'banned', 'deleted'] })
      .notNull()
      .default('active'),
    createdAt: integer('created_at').notNull(),
  },
  (table) => [
    uniqueIndex('players_by_recovery').on(table.recoveryHash),
    index('players_by_name').on(table.nameKey),
    index('players_by_age').on(table.createdAt),
    index('players_deleted').on(table.id).where(sql`status = 'deleted'`),
  ],
);

/** One row for each device that a player is signed in on. */
export const sessions = sqliteTable(
  'sessions',
  {
    tokenHash: text('token_hash').primaryKey(),
    playerId: text('player_id').notNull(),
    createdAt: integer('created_at').notNull(),
    site: text('site'),
    device: text('device'),
  },
  (table) => [index('sessions_by_player').on(table.playerId, table.createdAt)],
);
