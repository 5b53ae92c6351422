import { and, between, desc, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { asLimit, build, type Params, statement } from '../db/statement.ts';
import { isPlanAsSeen, MAIN, type Plan, plannedPicture, type Seen } from '../editions/index.ts';
import { type PuzzleRow, puzzles } from './tables.ts';

export type NewPuzzle = Omit<PuzzleRow, 'tiles' | 'shortest' | 'searched' | 'picture' | 'contest'> & {
  tiles: string;
  contest: string | null;
};

/**
 * For other features to join: each puzzle's `puzzle_id`, `edition`, `date`, `week` and `difficulty`.
 * `contest_ends_at` is null unless it is a contest.
 */
export const puzzleFacts: SQL = sql`(
  select id as puzzle_id, edition, date, week, difficulty, iif(contest is null, null, ends_at) as contest_ends_at
  from ${puzzles})`;

/** For other features to join: each contest's `puzzle_id` and `closes_at`. */
export const contestFacts: SQL = sql`(select id as puzzle_id, closes_at from ${puzzles} where contest is not null)`;

/** Selects the ids of a day's puzzles in one edition. */
export function puzzleIdsIn(edition: SQLWrapper, date: SQLWrapper): SQL {
  return sql`(select id from ${puzzles} where edition = ${edition} and date = ${date})`;
}

/** Selects the ids of a date's puzzles in all editions. */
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
 * export and deletion. Two days cover every time zone, and the hour after midnight. It looks through
 * every edition, unless `edition` selects one.
 */
export function isPuzzleSince(puzzleId: SQLWrapper, instant: SQLWrapper, edition?: SQLWrapper): SQL {
  const since = sql`date(${instant} / 1000, 'unixepoch', '-2 days')`;
  if (!edition) return sql`${puzzleId} in (select id from ${puzzles} where date >= ${since})`;
  return sql`${puzzleId} in (
    select id from ${puzzles} where edition = ${edition} and date >= ${since}
    union all select id from ${puzzles} where date >= iif(${edition} is null, ${since}, '9999'))`;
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

/** The puzzles of all editions. Both dates are included. */
export const everyPuzzleBetween = statement((p: Params<{ from: string; to: string }>) => {
  const { id, edition, date, closesAt } = puzzles;
  return build
    .select({ id, edition, date, closesAt })
    .from(puzzles)
    .where(between(date, p.from, p.to));
});

/** The editions that have had a puzzle, with one seek for each. */
export const editionsWithPuzzles = statement(
  (_: Params<Record<never, never>>) => sql<{ edition: string }>`
    with recursive found (edition) as (
      select ${MAIN} union all
      select (select min(later.edition) from ${puzzles} later where later.edition > found.edition) from found
      where found.edition is not null)
    select edition from found where edition is not null`,
);

/**
 * Whoever stores a day's puzzle first decides it. Nothing is stored if the plan is no longer the one that the puzzle
 * was made from, or if a change of zone has made the day before longer.
 */
export const insertPuzzle = statement(
  (p: Params<NewPuzzle & Seen & { now: number }>) => sql`
    insert into ${puzzles}
      (id, edition, date, week, difficulty, seed, solution, width, height, tiles, par, ends_at, closes_at, picture, contest)
    select ${p.id}, ${p.edition}, ${p.date}, ${p.week}, ${p.difficulty}, ${p.seed}, ${p.solution}, ${p.width}, ${p.height},
      ${p.tiles}, ${p.par}, ${p.endsAt}, ${p.closesAt}, ${plannedPicture(p)}, ${p.contest}
    where ${isPlanAsSeen(p)} and not exists (
      select 1 from ${puzzles} where edition = ${p.edition} and date = date(${p.date}, '-1 day') and ends_at > ${p.now})
    on conflict do nothing`,
);

/** Moves a day's end later, unless it has closed or the next day has begun. */
export const lengthenDay = statement(
  (p: Params<{ edition: string; date: string; endsAt: number; now: number }>) => sql`
    update ${puzzles} set ends_at = ${p.endsAt}, closes_at = closes_at - ends_at + ${p.endsAt}
    where edition = ${p.edition} and date = ${p.date} and ends_at < ${p.endsAt} and closes_at > ${p.now}
      and not exists (select 1 from ${puzzles} later where later.edition = ${p.edition} and later.date > ${p.date})`,
);

export const removePicture = statement(
  (p: Params<{ edition: string; date: string } & Seen>) => sql`
    update ${puzzles} set picture = null where edition = ${p.edition} and date = ${p.date} and ${isPlanAsSeen(p)}`,
);

/** Selects the day's puzzle if it has the plan's board. What the plan leaves out may be anything. */
function withBoardOf(p: Params<Plan>): SQL {
  return sql`edition = ${p.edition} and date = ${p.date}
    and width = coalesce(${p.width}, width) and height = coalesce(${p.height}, height)
    and difficulty = coalesce(${p.difficulty}, difficulty)`;
}

/** Whether the day has a puzzle with the plan's board and picture. */
export function hasPuzzleAsPlanned(p: Params<Plan>): SQL {
  return sql`exists (select 1 from ${puzzles} where ${withBoardOf(p)} and picture is ${p.picture})`;
}

/** Gives a puzzle the plan's picture, if it has the plan's board. Unless `isUnplayed`, only the picture's words can change. */
export function putPicture(p: Params<Plan & Seen>, isUnplayed: SQL): SQL {
  return sql`
    update ${puzzles} set picture = ${p.picture}
    where ${withBoardOf(p)} and ${isPlanAsSeen(p)} and (
      (picture ->> 'id' = ${p.picture} ->> 'id' and picture ->> 'numbers' = ${p.picture} ->> 'numbers') or ${isUnplayed})`;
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
    .where(sql`not searched and date > date((select max(date) from ${puzzles} where date > ''), '-31 days')`)
    .orderBy(sql`edition <> ${MAIN}`, desc(puzzles.date), desc(puzzles.id))
    .limit(1),
);

/** `found` is any solution, for a puzzle that has none yet. */
export const updateShortest = statement(
  (p: Params<{ id: string; seed: string; shortest: string | null; found: string }>) =>
    build
      .update(puzzles)
      .set({
        shortest: p.shortest,
        solution: sql`iif(solution = '', ${p.found}, solution)`,
        searched: sql`1`,
      })
      .where(and(eq(puzzles.id, p.id), eq(puzzles.seed, p.seed))),
);
