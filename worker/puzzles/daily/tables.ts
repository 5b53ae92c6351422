import { sql } from 'drizzle-orm';
import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import { DIFFICULTIES } from '../../../shared/engine/difficulty.ts';

/** A contest's rules, as they stood when its puzzle was generated. */
export interface Contest {
  timeLimitSeconds: number;
  /** Nobody sees it until the contest has closed. */
  drawSecret: string;
  drawHash: string;
}

/** The seed of a board that an editor supplied. No seed gives such a board. */
export const NO_SEED = '';

export const puzzles = sqliteTable(
  'puzzles',
  {
    /** Only `puzzleIdOf` builds one. Nothing parses it, or takes its order for the order of days. */
    id: text('id').primaryKey(),
    date: text('date').notNull(),
    /** The ISO week, for SQL that totals points: SQLite cannot be relied on to work it out. */
    week: text('week').notNull(),
    difficulty: text('difficulty', { enum: DIFFICULTIES }).notNull(),
    /** Secret until the puzzle closes, as is `solution`. It is `NO_SEED` for an editor's own board. */
    seed: text('seed').notNull(),
    /** Only a walk has one before the search has run. */
    solution: text('solution').notNull(),
    width: integer('width').notNull(),
    height: integer('height').notNull(),
    tiles: text('tiles', { mode: 'json' }).$type<number[]>().notNull(),
    par: integer('par').notNull(),
    endsAt: integer('ends_at').notNull(),
    closesAt: integer('closes_at').notNull(),
    /** A shortest solution, as secret as `solution`. Null until the search has run, or if its budget ran out. */
    shortest: text('shortest'),
    searched: integer('searched', { mode: 'boolean' }).notNull().default(false),
    edition: text('edition').notNull().default(''),
    /** JSON, copied from the day's plan. */
    picture: text('picture'),
    /** Null unless the puzzle is a contest. */
    contest: text('contest', { mode: 'json' }).$type<Contest>(),
  },
  (table) => [
    index('puzzles_by_date').on(table.date),
    index('puzzles_by_edition').on(table.edition, table.date),
    index('puzzles_contests').on(table.closesAt).where(sql`contest is not null`),
    index('puzzles_unsearched').on(table.date).where(sql`not searched`),
  ],
);

export type PuzzleRow = typeof puzzles.$inferSelect;
