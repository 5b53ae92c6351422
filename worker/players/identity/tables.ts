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
    /** Only an `active` player is ranked. A `deleted` or `merged` row stays until the rest of their data is gone. */
    status: text('status', { enum: ['active', 'banned', 'deleted', 'merged'] })
      .notNull()
      .default('active'),
    createdAt: integer('created_at').notNull(),
    /** The edition whose host vouches for them. Null for anyone else. */
    edition: text('edition'),
    /** The `Authority` that has renamed this vouched player, or 0. Either kind outranks their host. */
    renamedBy: integer('name_locked').notNull().default(sql`false`),
    /** The host's own reference for a vouched player. It is for their editor. */
    hostRef: text('host_ref'),
    /** They are left out of rankings among people. */
    isApart: integer('apart', { mode: 'boolean' }).notNull().default(false),
    /** The `Authority` that has decided `isApart`, or 0 while their solves do. */
    apartBy: integer('apart_by').notNull().default(0),
    apartReason: text('apart_reason'),
    /** When their solves last brought them back. */
    returnedAt: integer('returned_at').notNull().default(0),
    /** When they last voided their challenges. */
    voidedAt: integer('voided_at').notNull().default(0),
  },
  (table) => [
    index('players_vouched').on(table.edition, table.nameKey).where(sql`edition is not null`),
    uniqueIndex('players_by_recovery').on(table.recoveryHash),
    index('players_apart').on(table.isApart, table.id).where(sql`apart = 1`),
    index('players_apart_in_edition')
      .on(table.edition, table.isApart, table.id)
      .where(sql`apart = 1 and edition is not null`),
    index('players_by_name').on(table.nameKey),
    index('players_by_age').on(table.createdAt),
    index('players_banned').on(table.status, table.id).where(sql`status = 'banned'`),
    index('players_deleted').on(table.id).where(sql`status = 'deleted'`),
    index('players_merged').on(table.status).where(sql`status = 'merged'`),
  ],
);

/** One row for each device that a player is signed in on. */
export const sessions = sqliteTable(
  'sessions',
  {
    tokenHash: text('hash').primaryKey(),
    playerId: text('player_id').notNull(),
    createdAt: integer('created_at').notNull(),
    site: text('site'),
    device: text('device'),
    playOnly: integer('play_only', { mode: 'boolean' }).notNull().default(false),
    /** The session that approved this one, or the passkey that signed it in. Null after a sign-up or a recovery code. */
    madeBy: text('made_by'),
  },
  (table) => [index('sessions_by_player').on(table.playerId, table.createdAt)],
);

/** A player who was folded into another. The row takes the place of theirs for good. */
export const merges = sqliteTable(
  'merges',
  {
    mergedId: text('merged_id').primaryKey(),
    /** Who they are now. */
    playerId: text('player_id').notNull(),
    mergedAt: integer('merged_at').notNull(),
    /** A JSON array: the puzzles whose play the present step moves. */
    puzzles: text('puzzles'),
  },
  (table) => [index('merges_by_player').on(table.playerId)],
);
