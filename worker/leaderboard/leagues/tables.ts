import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const leagues = sqliteTable(
  'leagues',
  {
    id: text('id').primaryKey(),
    name: text('name').notNull(),
    /** A `LeagueOwner`'s id. Null once the owner has deleted their data. The league goes on, as sites still embed it. */
    ownerId: text('owner_id'),
    createdAt: integer('created_at').notNull(),
  },
  (table) => [index('leagues_by_owner').on(table.ownerId)],
);

export const members = sqliteTable(
  'league_members',
  {
    playerId: text('player_id').notNull(),
    leagueId: text('league_id').notNull(),
    removed: integer('removed', { mode: 'boolean' }).notNull().default(false),
    joinedAt: integer('joined_at').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.leagueId] }),
    index('members_by_league').on(table.leagueId, table.removed, table.joinedAt, table.playerId),
  ],
);

/** The puzzles that a player has entered in a league. Their best solve of each counts there. */
export const leagueSolves = sqliteTable(
  'league_solves',
  {
    puzzleId: text('puzzle_id').notNull(),
    playerId: text('player_id').notNull(),
    leagueId: text('league_id').notNull(),
  },
  (table) => [primaryKey({ columns: [table.puzzleId, table.playerId, table.leagueId] })],
);
