import type { SQL } from 'drizzle-orm';
import { count, sql } from 'drizzle-orm';
import type { PlayerStats, PlayerStatsQuery } from '../../../shared/contract/statistics.ts';
import { addDays } from '../../../shared/daily/dates.ts';
import { DIFFICULTIES } from '../../../shared/engine/difficulty.ts';
import { pageOf, parseCursor } from '../../platform/cursor.ts';
import { commas, parsed, select } from '../../platform/db/sql.ts';
import type { Query } from '../../platform/db/statement.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import type { InEdition } from '../../players/admission/queries.ts';
import { selectStatusIn } from '../../players/admission/queries.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { selectShown } from '../../players/identity/names.ts';
import { noSuchPlayer } from '../../players/identity/rules.ts';
import { today } from '../../puzzles/daily/days.ts';
import { placeOfPuzzle } from '../../puzzles/daily/queries.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { finishDatesOf } from '../finishes/queries.ts';
import { ratingOf } from '../rating/record.ts';
import { result, resultsOf } from '../scores/results.ts';
import { puzzleDateBefore, solvedDays, streaksOf } from './streaks.ts';

const LATEST_RACES = 5;
const CALENDAR_DAYS = 366;

/** One pass over the player's results. Keeping these totals up to date would cost writes, which are dearer. */
const totals = statement((p: Params<InEdition & { today: string }>) => {
  const step = (day: SQL): SQL => sql`${day} || ' ' || coalesce(${puzzleDateBefore(p.edition, day)}, '')`;
  const { moveCount, timeMs, difficulty } = result;
  const bests = DIFFICULTIES.map(
    (level) => sql`${level}, json_object(
      'moveCount', min(${moveCount}) filter (where ${difficulty} = ${level}),
      'timeMs', min(${timeMs}) filter (where ${difficulty} = ${level}))`,
  );
  return select(
    {
      solved: count(),
      rating: ratingOf(p.player, p.edition),
      // Each of these is a date, a space, and the date of the puzzle before it.
      today: step(p.today) as SQL<string>,
      dates: parsed<string[]>(sql`json_group_array(distinct ${step(sql`mine.date`)})`),
      finishDates: parsed<string[]>(
        sql`(select json_group_array(distinct ${step(sql`finished.date`)}) from ${finishDatesOf(p.player, p.edition)} finished)`,
      ),
      bests: parsed<PlayerStats['bests']>(sql`json_object(${commas(bests)})`),
    },
    sql`from ${resultsOf(p.player, p.edition)} mine`,
  );
});

const historyBefore = statement((p: Params<InEdition & { puzzle: string; limit: number }>) =>
  select(
    result,
    sql`from ${resultsOf(p.player, p.edition)} where (${result.date}, ${result.puzzleId}) < (${placeOfPuzzle(p.puzzle)})
      order by ${result.date} desc, ${result.puzzleId} desc limit ${p.limit}`,
  ),
);

/** A player's newest races. They belong to a higher part of the Worker, which hands this in. */
export type RacesOf = (page: {
  player: string;
  after: string;
  limit: number;
}) => Query<PlayerStats['races'][number]>;

export async function readPlayerStats(
  services: Services,
  player: string,
  { edition = MAIN, limit, cursor }: PlayerStatsQuery,
  viewer: Viewer,
  racesOf: RacesOf,
): Promise<PlayerStats> {
  const { date } = await today(services, edition);
  const list = `history:${player}`;
  const [puzzle] = parseCursor(list, cursor, ['']);
  const [[who], [standing], [sums], rows, races] = await services.db.batch([
    selectShown({ player, viewer }),
    selectStatusIn({ player, edition }),
    totals({ player, edition, today: date }),
    historyBefore({ player, edition, puzzle, limit: limit + 1 }),
    racesOf({ player, after: '', limit: LATEST_RACES }),
  ]);
  if (!who?.name || standing?.status !== 'active' || !sums) throw noSuchPlayer();
  if (who.edition !== null && who.edition !== edition) throw noSuchPlayer();
  const { items: history, next } = pageOf(list, rows, limit, (row) => [row.puzzleId]);
  const before = Object.fromEntries(
    [...sums.dates, ...sums.finishDates, sums.today]
      .map((step) => step.split(' '))
      .map(([day, last]) => [day, last || null]),
  );
  const [ranked = [], finished = []] = [sums.dates, sums.finishDates].map((steps) =>
    steps.map((step) => step.slice(0, step.indexOf(' '))),
  );
  const days = solvedDays(ranked, finished);
  const yearAgo = addDays(date, -CALENDAR_DAYS);
  return {
    id: player,
    name: who.name,
    solved: sums.solved,
    rating: sums.rating,
    ...streaksOf(
      days.map((day) => day.date),
      date,
      before,
    ),
    calendar: days.filter((day) => day.date > yearAgo),
    bests: sums.bests,
    history,
    next,
    races: edition === MAIN ? races : [],
  };
}
