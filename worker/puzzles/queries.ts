import { eq } from 'drizzle-orm';
import { build, type Params, statement } from '../db/statement.ts';
import { type PuzzleRow, puzzles } from './tables.ts';

export type NewPuzzle = Omit<PuzzleRow, 'tiles'> & { tiles: string };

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
