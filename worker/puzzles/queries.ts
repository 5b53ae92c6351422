import { and, desc, eq, gte, inArray, lt, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { asLimit, build, type Params, statement } from '../db/statement.ts';
import { type PuzzleRow, puzzles } from './tables.ts';

export type NewPuzzle = Omit<PuzzleRow, 'tiles' | 'shortest' | 'searched'> & { tiles: string };

export const puzzleById = statement((p: Params<{ id: string }>) =>
  build.select().from(puzzles).where(eq(puzzles.id, p.id)),
);

/** Whoever stores a day's puzzle first decides it. */
export const insertPuzzle = statement((p: Params<NewPuzzle>) => {
  const { id, date, week, difficulty, seed, solution, width, height, tiles, par, endsAt, closesAt } = p;
  return build
    .insert(puzzles)
    .values({ id, date, week, difficulty, seed, solution, width, height, tiles, par, endsAt, closesAt })
    .onConflictDoNothing();
});

export const puzzlesBefore = statement(
  (p: Params<{ id: string; difficulty: string | null; limit: number }>) =>
    build
      .select()
      .from(puzzles)
      .where(
        and(
          lt(puzzles.id, p.id),
          sql`${puzzles.difficulty} = coalesce(${p.difficulty}, ${puzzles.difficulty})`,
        ),
      )
      .orderBy(desc(puzzles.id))
      .limit(asLimit(p.limit)),
);

/**
 * Lets a table that is keyed by puzzle and player find one player's rows, with a seek for each puzzle
 * that was open at `instant` or later. An index by player would cost a row on every play, to serve only
 * export and deletion. Two days cover every time zone, and the hour after midnight.
 */
export function isPuzzleSince(puzzleId: SQLWrapper, instant: SQLWrapper): SQL {
  const firstDate = sql`date(${instant} / 1000, 'unixepoch', '-2 days')`;
  return inArray(puzzleId, build.select({ id: puzzles.id }).from(puzzles).where(gte(puzzles.id, firstDate)));
}

/** A month of puzzles. One that went unsearched for longer stays so. */
const RECENT = 93;

export const nextUnsearched = statement((_: Params<Record<never, never>>) => {
  const recent = build.select({ id: puzzles.id }).from(puzzles).orderBy(desc(puzzles.id)).limit(RECENT);
  return build
    .select()
    .from(puzzles)
    .where(and(inArray(puzzles.id, recent), sql`not ${puzzles.searched}`))
    .orderBy(desc(puzzles.id))
    .limit(1);
});

export const updateShortest = statement((p: Params<{ id: string; seed: string; shortest: string | null }>) =>
  build
    .update(puzzles)
    .set({ shortest: p.shortest, searched: sql`1` })
    .where(and(eq(puzzles.id, p.id), eq(puzzles.seed, p.seed))),
);
