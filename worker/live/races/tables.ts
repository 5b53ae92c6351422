import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import { OUTCOMES } from '../../../shared/contract/races.ts';

/** Who is known to which open room, so that a ban or a deletion can reach it. The room itself is a Durable Object. */
export const roomSeats = sqliteTable(
  'room_seats',
  {
    code: text('code').notNull(),
    playerId: text('player_id').notNull(),
    created: integer('created', { mode: 'boolean' }).notNull(),
    joinedAt: integer('joined_at').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.code, table.playerId] }),
    index('room_seats_by_player').on(table.playerId),
  ],
);

/** A finished round. */
export const races = sqliteTable('races', {
  id: text('id').primaryKey(),
  date: text('date').notNull(),
  width: integer('width').notNull(),
  height: integer('height').notNull(),
  tiles: text('tiles', { mode: 'json' }).$type<number[]>().notNull(),
  racers: integer('racers').notNull(),
});

export const raceResults = sqliteTable(
  'race_results',
  {
    raceId: text('race_id').notNull(),
    playerId: text('player_id').notNull(),
    rank: integer('rank').notNull(),
    status: text('status', { enum: OUTCOMES }).notNull(),
    timeMs: integer('time_ms').notNull(),
    startedAt: integer('started_at').notNull(),
    moves: text('moves').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.raceId, table.playerId] }),
    index('race_results_by_player').on(table.playerId, table.startedAt),
  ],
);
