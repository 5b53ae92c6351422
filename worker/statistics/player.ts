import { sql } from 'drizzle-orm';
import type { PlayerStats, PlayerStatsQuery } from '../../shared/contract/statistics.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { type InEdition, selectStatusIn } from '../admission/index.ts';
import { addDays } from '../core/calendar.ts';
import { pageOf, parseCursor } from '../core/cursor.ts';
import { type Params, statement } from '../db/statement.ts';
import { MAIN } from '../editions/index.ts';
import { finishDatesOf } from '../finishes/index.ts';
import { noSuchPlayer, selectShown, type Viewer } from '../players/index.ts';
import { placeOfPuzzle, today } from '../puzzles/index.ts';
import { racesOfPlayer } from '../races/index.ts';
import { resultsOf } from '../scores/index.ts';
import type { Services } from '../services.ts';
import { solvedDays, streaksOf } from './streaks.ts';

const LATEST_RACES = 5;
const CALENDAR_DAYS = 366;

/** One pass over the player's results. Keeping these totals up to date would cost writes, which are dearer. */
const totals = statement((p: Params<InEdition>) => {
  const bests = DIFFICULTIES.map(
    (level) => sql`${level}, json_object(
      'moveCount', min(move_count) filter (where difficulty = ${level}),
      'timeMs', min(time_ms) filter (where difficulty = ${level}))`,
  );
  return sql<{ solved: number; dates: string | null; finishDates: string | null; bests: string }>`
    select count(*) as solved, group_concat(distinct date) as dates,
      (select group_concat(distinct date) from ${finishDatesOf(p.player, p.edition)}) as finishDates,
      json_object(${sql.join(bests, sql`, `)}) as bests
    from ${resultsOf(p.player, p.edition)}`;
});

const historyBefore = statement(
  (p: Params<InEdition & { puzzle: string; limit: number }>) => sql<PlayerStats['history'][number]>`
    select puzzle_id as puzzleId, date, difficulty, move_count as moveCount, time_ms as timeMs, points
    from ${resultsOf(p.player, p.edition)} where (date, puzzle_id) < (${placeOfPuzzle(p.puzzle)})
    order by date desc, puzzle_id desc limit ${p.limit}`,
);

export async function readPlayerStats(
  services: Services,
  player: string,
  { edition = MAIN, limit, cursor }: PlayerStatsQuery,
  viewer: Viewer,
): Promise<PlayerStats> {
  const { date } = await today(services, edition);
  const list = `history:${player}`;
  const [puzzle] = parseCursor(list, cursor, ['']);
  const [[who], [standing], [sums], rows, races] = await services.db.batch([
    selectShown({ player, viewer }),
    selectStatusIn({ player, edition }),
    totals({ player, edition }),
    historyBefore({ player, edition, puzzle, limit: limit + 1 }),
    racesOfPlayer({ player, after: '', limit: LATEST_RACES }),
  ]);
  if (!who?.name || standing?.status !== 'active' || !sums) throw noSuchPlayer();
  if (who.edition !== null && who.edition !== edition) throw noSuchPlayer();
  const { items: history, next } = pageOf(list, rows, limit, (row) => [row.puzzleId]);
  const days = solvedDays(sums.dates?.split(',') ?? [], sums.finishDates?.split(',') ?? []);
  const yearAgo = addDays(date, -CALENDAR_DAYS);
  return {
    id: player,
    name: who.name,
    solved: sums.solved,
    ...streaksOf(
      days.map((day) => day.date),
      date,
    ),
    calendar: days.filter((day) => day.date > yearAgo),
    bests: JSON.parse(sums.bests),
    history,
    next,
    races: edition === MAIN ? races : [],
  };
}
