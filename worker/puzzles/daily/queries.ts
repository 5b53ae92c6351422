import {
  and,
  between,
  desc,
  eq,
  gt,
  isNotNull,
  lt,
  ne,
  not,
  or,
  type SQL,
  type SQLWrapper,
  sql,
} from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { existsIn, insertSelect, valueIn } from '../../platform/db/sql.ts';
import { asLimit, build, type Params, statement } from '../../platform/db/statement.ts';
import { MAIN } from '../editions/lookup.ts';
import type { Plan } from '../editions/plans.ts';
import { isPlanAsSeen, plannedPicture } from '../editions/plans.ts';
import type { Seen } from '../editions/versions.ts';
import { NO_SEED, type PuzzleRow, puzzles } from './tables.ts';

export type NewPuzzle = Omit<PuzzleRow, 'tiles' | 'shortest' | 'searched' | 'picture' | 'contest'> & {
  tiles: string;
  contest: string | null;
};

/** The subqueries below go by this name, so that they can stand in a query of `puzzles` itself. */
const other = alias(puzzles, 'other');

export const IS_CONTEST: SQL = isNotNull(puzzles.contest);

/** Selects the ids of a day's puzzles in one edition. */
export function puzzleIdsIn(edition: SQLWrapper, date: SQLWrapper): SQL {
  return valueIn(other.id, eq(other.edition, edition), eq(other.date, date));
}

/**
 * Where a puzzle stands in the order of days, as a row to compare a date and an id with.
 * An unknown id, such as '', stands after every puzzle.
 */
export function placeOfPuzzle(id: SQLWrapper): SQL {
  return sql`coalesce(${valueIn(other.date, eq(other.id, id))}, '9999-99-99'), ${id}`;
}

function isOfDay(p: Params<{ edition: string; date: string }>): SQL {
  return sql`${puzzles.edition} = ${p.edition} and ${puzzles.date} = ${p.date}`;
}

export const puzzleById = statement((p: Params<{ id: string }>) =>
  build.select().from(puzzles).where(eq(puzzles.id, p.id)),
);

/** Oldest first. Both dates are included. */
export const puzzlesBetween = statement((p: Params<{ edition: string; from: string; to: string }>) =>
  build
    .select()
    .from(puzzles)
    .where(and(eq(puzzles.edition, p.edition), between(puzzles.date, p.from, p.to)))
    .orderBy(puzzles.date),
);

/**
 * Whoever stores a day's puzzle first decides it. Nothing is stored if the plan is no longer the one that the puzzle
 * was made from, or if a change of zone has made the day before longer.
 */
export const insertPuzzle = statement((p: Params<NewPuzzle & Seen & { now: number }>) => {
  const { id, edition, date, week, difficulty, seed, solution, width, height, tiles, par } = p;
  const board = { difficulty, seed, solution, width, height, tiles, par, picture: plannedPicture(p) };
  const isStillYesterday = existsIn(
    puzzles,
    isOfDay({ edition, date: sql`date(${date}, '-1 day')` }),
    gt(puzzles.endsAt, p.now),
  );
  return insertSelect(
    puzzles,
    { id, edition, date, week, ...board, endsAt: p.endsAt, closesAt: p.closesAt, contest: p.contest },
    sql`where ${isPlanAsSeen(p)} and not ${isStillYesterday} on conflict do nothing`,
  );
});

/** Moves a day's end later, unless it has closed or the next day has begun. */
export const lengthenDay = statement(
  (p: Params<{ edition: string; date: string; endsAt: number; now: number }>) => {
    const { endsAt, closesAt } = puzzles;
    const hasNextDay = existsIn(other, eq(other.edition, p.edition), gt(other.date, p.date));
    return build
      .update(puzzles)
      .set({ endsAt: p.endsAt, closesAt: sql`${closesAt} - ${endsAt} + ${p.endsAt}` })
      .where(and(isOfDay(p), lt(endsAt, p.endsAt), gt(closesAt, p.now), not(hasNextDay)));
  },
);

export const removePicture = statement((p: Params<{ edition: string; date: string } & Seen>) =>
  build
    .update(puzzles)
    .set({ picture: null })
    .where(and(isOfDay(p), isPlanAsSeen(p))),
);

/** Whether a puzzle is the day's, and has the plan's board. What the plan leaves out may be anything. */
function hasBoardOf(p: Params<Plan>): SQL | undefined {
  const matches = (['width', 'height', 'difficulty', 'par'] as const).map(
    (name) => sql`${puzzles[name]} = coalesce(${p[name]}, ${puzzles[name]})`,
  );
  // Generated tiles match no plan, so that a plan is no way to test a guess at a contest's.
  const hasTiles = sql`(${p.tiles} is null or (${eq(puzzles.seed, NO_SEED)} and ${puzzles.tiles} = ${p.tiles}))`;
  return and(isOfDay(p), ...matches, hasTiles);
}

/** Whether the day has a puzzle with the plan's board and picture. */
export function hasPuzzleAsPlanned(p: Params<Plan>): SQL {
  return existsIn(puzzles, hasBoardOf(p), sql`${puzzles.picture} is ${p.picture}`);
}

/** Gives a puzzle the plan's picture, if it has the plan's board. Unless `isUnplayed`, only the picture's words can change. */
export function putPicture(p: Params<Plan & Seen>, isUnplayed: SQL): SQLWrapper {
  const keeps = (field: string): SQL => sql`${puzzles.picture} ->> ${field} = ${p.picture} ->> ${field}`;
  return build
    .update(puzzles)
    .set({ picture: p.picture })
    .where(and(hasBoardOf(p), isPlanAsSeen(p), or(and(keeps('id'), keeps('numbers')), isUnplayed)));
}

/** Newest first: the puzzles from before `today` that come after the puzzle `after` in that order. An open contest is left out. */
export const pastPuzzles = statement(
  (
    p: Params<{
      edition: string;
      today: string;
      now: number;
      after: string;
      difficulty: string | null;
      limit: number;
    }>,
  ) =>
    build
      .select()
      .from(puzzles)
      .where(
        and(
          eq(puzzles.edition, p.edition),
          sql`(${puzzles.date}, ${puzzles.id}) < (${placeOfPuzzle(p.after)})`,
          sql`+${puzzles.date} < ${p.today}`,
          sql`(${puzzles.contest} is null or +${puzzles.closesAt} <= ${p.now})`,
          sql`${puzzles.difficulty} = coalesce(${p.difficulty}, ${puzzles.difficulty})`,
        ),
      )
      .orderBy(desc(puzzles.date), desc(puzzles.id))
      .limit(asLimit(p.limit)),
);

/** Within a month of the newest puzzle, the main ones first. One that went unsearched for longer stays so. */
export const nextUnsearched = statement((_: Params<Record<never, never>>) =>
  build
    .select()
    .from(puzzles)
    .where(
      sql`not ${puzzles.searched}
        and ${puzzles.date} > date((select max(${other.date}) from ${puzzles} ${other} where ${other.date} > ''), '-31 days')`,
    )
    .orderBy(ne(puzzles.edition, MAIN), desc(puzzles.date), desc(puzzles.id))
    .limit(1),
);

/** `found` is any solution, for a puzzle that has none yet. */
export const updateShortest = statement(
  (p: Params<{ id: string; seed: string; shortest: string | null; found: string }>) =>
    build
      .update(puzzles)
      .set({
        shortest: p.shortest,
        solution: sql`iif(${puzzles.solution} = '', ${p.found}, ${puzzles.solution})`,
        searched: true,
      })
      .where(and(eq(puzzles.id, p.id), eq(puzzles.seed, p.seed))),
);
