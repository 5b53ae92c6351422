import { and, between, desc, eq, inArray, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { asLimit, build, type Params, statement } from '../db/statement.ts';
import { type PuzzleRow, puzzles } from './tables.ts';

export type NewPuzzle = Omit<PuzzleRow, 'tiles' | 'shortest' | 'searched'> & { tiles: string };

/** For other features to join: each puzzle's `puzzle_id`, `date`, `week` and `difficulty`. */
export const puzzleFacts: SQL = sql`(select id as puzzle_id, date, week, difficulty from ${puzzles})`;

/** Selects the ids of a day's puzzles. */
export function puzzleIdsOn(date: SQLWrapper): SQL {
  return sql`(select id from ${puzzles} where date = ${date})`;
}

/** The date of the oldest puzzle, or null. */
export const FIRST_DATE: SQL = sql`(select min(date) from ${puzzles} where date > '')`;

/**
 * Where a puzzle stands in the order of days, as a row to compare `(date, puzzle_id)` with.
 * An unknown id, such as '', stands after every puzzle.
 */
export function placeOfPuzzle(id: SQLWrapper): SQL {
  return sql`coalesce((select date from ${puzzles} where id = ${id}), '9999-99-99'), ${id}`;
}

/**
 * Lets a table that is keyed by puzzle and player find one player's rows, with a seek for each puzzle
 * that was open at `instant` or later. An index by player would cost a row on every play, to serve only
 * export and deletion. Two days cover every time zone, and the hour after midnight.
 */
export function isPuzzleSince(puzzleId: SQLWrapper, instant: SQLWrapper): SQL {
  return sql`${puzzleId} in (
    select id from ${puzzles} where date >= date(${instant} / 1000, 'unixepoch', '-2 days'))`;
}

export const puzzleById = statement((p: Params<{ id: string }>) =>
  build.select().from(puzzles).where(eq(puzzles.id, p.id)),
);

/** Oldest first. Both dates are included. */
export const puzzlesBetween = statement((p: Params<{ from: string; to: string }>) =>
  build
    .select()
    .from(puzzles)
    .where(between(puzzles.date, p.from, p.to))
    .orderBy(puzzles.date),
);

/** Whoever stores a day's puzzle first decides it. */
export const insertPuzzle = statement((p: Params<NewPuzzle>) => {
  const { id, date, week, difficulty, seed, solution, width, height, tiles, par, endsAt, closesAt } = p;
  return build
    .insert(puzzles)
    .values({ id, date, week, difficulty, seed, solution, width, height, tiles, par, endsAt, closesAt })
    .onConflictDoNothing();
});

/** Newest first: the puzzles from before `today` that come after the puzzle `after` in that order. */
export const pastPuzzles = statement(
  (p: Params<{ today: string; after: string; difficulty: string | null; limit: number }>) =>
    build
      .select()
      .from(puzzles)
      .where(
        and(
          sql`(${puzzles.date}, ${puzzles.id}) < (${placeOfPuzzle(p.after)})`,
          sql`+${puzzles.date} < ${p.today}`,
          sql`${puzzles.difficulty} = coalesce(${p.difficulty}, ${puzzles.difficulty})`,
        ),
      )
      .orderBy(desc(puzzles.date), desc(puzzles.id))
      .limit(asLimit(p.limit)),
);

/** A month of puzzles. One that went unsearched for longer stays so. */
const RECENT = 93;

export const nextUnsearched = statement((_: Params<Record<never, never>>) => {
  const recent = build.select({ id: puzzles.id }).from(puzzles).orderBy(desc(puzzles.date)).limit(RECENT);
  return build
    .select()
    .from(puzzles)
    .where(and(inArray(puzzles.id, recent), sql`not ${puzzles.searched}`))
    .orderBy(desc(puzzles.date), desc(puzzles.id))
    .limit(1);
});

export const updateShortest = statement((p: Params<{ id: string; seed: string; shortest: string | null }>) =>
  build
    .update(puzzles)
    .set({ shortest: p.shortest, searched: sql`1` })
    .where(and(eq(puzzles.id, p.id), eq(puzzles.seed, p.seed))),
);
