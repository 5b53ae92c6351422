// How stored scores become ranking entries.
import { type SQL, sql } from 'drizzle-orm';
import type { Params, Query } from '../db/statement.ts';
import { isEntered, joinedLeagues } from '../leagues/index.ts';
import { isActive } from '../players/index.ts';
import { type PuzzleRow, puzzles } from '../puzzles/index.ts';
import {
  ALL_TIME,
  entries,
  periodsOf,
  putEntries,
  rankingIdSql,
  replaceEntries,
  TENTH,
} from '../rankings/index.ts';
import type { Attempt } from './queries.ts';
import { scores } from './tables.ts';

const LEAGUE = sql`league`;
const PUZZLE = sql`puzzle_id`;
const PERIOD = sql`period`;

/**
 * `results`: the player's best on each puzzle that `which` admits, with when each part of it was reached.
 * It stands once for everyone's rankings, whose league is '', and once for each league that it counts in.
 * `dated` is materialized, or SQLite would read the player's scores again for each league.
 */
function results(player: SQL, which: SQL): SQL {
  const visible = sql`${scores} s where s.player_id = ${player} and not s.hidden`;
  const firstWith = (match: SQL): SQL =>
    sql`(select min(created_at) from ${visible} and s.puzzle_id = best.puzzle_id and ${match})`;
  return sql`
    best as (
      select puzzle_id, min(move_count) as move_count, max(points) as points, max(time_ms) as time_ms,
        min(created_at) filter (where time_ms is not null) as time_since
      from ${visible} and ${which} and ${isActive(player)} group by puzzle_id),
    dated as materialized (
      select best.*, ${firstWith(sql`s.move_count = best.move_count`)} as moves_since,
        ${firstWith(sql`s.points = best.points`)} as points_since
      from best),
    results as (
      select dated.*, league
      from dated cross join (select '' as league union all ${joinedLeagues(player)})
      where league = '' or ${isEntered(player, sql`dated.puzzle_id`, LEAGUE)})`;
}

function dailyEntries(source: SQL): SQL {
  return sql`
    select ${rankingIdSql(PUZZLE, 'moves', LEAGUE)}, move_count, moves_since from ${source}
    union all
    select ${rankingIdSql(PUZZLE, 'time', LEAGUE)}, time_ms / ${TENTH}, time_since from ${source}
    where time_ms is not null`;
}

/**
 * The entry in the ranking by moves records which solve has been credited. The totals grow by what the
 * best solve earns beyond that one, so the cost does not grow with a player's history.
 */
const credit = putEntries((p: Params<Attempt & { week: string; month: string }>) => {
  const entryIn = (ranking: SQL): SQL =>
    sql`${entries} e on e.player_id = ${p.player} and e.ranking = ${ranking}`;
  return sql`
    ${results(p.player, sql`puzzle_id = ${p.puzzle}`)},
    gains as materialized (
      select results.*, points - coalesce((
        select points from ${scores}
        where player_id = ${p.player} and puzzle_id = ${p.puzzle} and move_count = e.key), 0) as gain
      from results left join ${entryIn(rankingIdSql(PUZZLE, 'moves', LEAGUE))}
      where e.key is not move_count),
    periods (period) as (values (${p.week}), (${p.month}), (${ALL_TIME})),
    wanted (ranking, key, since) as (
      ${dailyEntries(sql`gains`)}
      union all
      select ${rankingIdSql(PERIOD, 'points', LEAGUE)}, coalesce(e.key, 0) - gain,
        max(coalesce(e.since, 0), points_since)
      from gains cross join periods left join ${entryIn(rankingIdSql(PERIOD, 'points', LEAGUE))}
      where gain > 0)`;
});

/** Brings every ranking up to the player's best on one puzzle. */
export function creditSolve(player: string, puzzle: Pick<PuzzleRow, 'id' | 'date'>): Query[] {
  const { weekly: week, monthly: month } = periodsOf(puzzle.date);
  return credit({ player, puzzle: puzzle.id, week, month });
}

/** Rebuilds all of a player's entries from their scores, for whatever can also take a result away. */
export const rerank = replaceEntries(
  (p: Params<{ player: string }>) => sql`
    ${results(p.player, sql`true`)},
    spans (span) as (values ('week'), ('month'), ('ever')),
    earned as (
      select league, points, points_since,
        case span when 'week' then week when 'month' then substr(date, 1, 7) else ${ALL_TIME} end as period
      from results cross join ${puzzles} on id = puzzle_id cross join spans),
    wanted (ranking, key, since) as (
      ${dailyEntries(sql`results`)}
      union all
      select ${rankingIdSql(PERIOD, 'points', LEAGUE)}, -sum(points), max(points_since) from earned group by 1)`,
);
