// A player's result on a puzzle is the best of their scores. Once those are thinned, it is a row of the history.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { MAIN } from '../editions/index.ts';
import { puzzleFacts } from '../puzzles/index.ts';
import { history, historyPuzzles, scores } from './tables.ts';

/** One row for each player and puzzle among the visible scores that `which` admits. */
function bestScores(which: SQL): SQL {
  return sql`
    select player_id, puzzle_id, min(move_count) as move_count, max(points) as points, max(time_ms) as time_ms,
      min(created_at) filter (where time_ms is not null) as time_since
    from ${scores} where ${which} and not hidden group by player_id, puzzle_id`;
}

/** `bestScores`, with when the player first reached those moves and those points. */
export function datedScores(which: SQL): SQL {
  const firstWith = (match: SQL): SQL => sql`(
    select min(created_at) from ${scores} s
    where s.player_id = best.player_id and s.puzzle_id = best.puzzle_id and not s.hidden and ${match})`;
  return sql`
    select best.*, ${firstWith(sql`s.move_count = best.move_count`)} as moves_since,
      ${firstWith(sql`s.points = best.points`)} as points_since
    from (${bestScores(which)}) best`;
}

function isInHistory(player: SQLWrapper, puzzle: SQLWrapper): SQL {
  return sql`exists (
    select 1 from ${historyPuzzles} kept cross join ${history} h on h.number = kept.number
    where kept.puzzle_id = ${puzzle} and h.player_id = ${player})`;
}

/** While a puzzle is being thinned, a player may have a row of the history and some scores too. The row counts. */
function isUnthinned(player: SQL): SQL {
  return sql`player_id = ${player} and not ${isInHistory(player, sql`scores.puzzle_id`)}`;
}

function historyOf(player: SQL): SQL {
  return sql`${history} cross join ${historyPuzzles} using (number) where player_id = ${player}`;
}

/** Selects each of a player's results in one edition: `puzzle_id`, `date`, `difficulty`, `move_count`, `points` and `time_ms`. */
export function resultsOf(player: SQL, edition: SQLWrapper = sql`${MAIN}`): SQL {
  const figures = sql`puzzle_id, move_count, points, time_ms`;
  return sql`(
    select ${figures}, date, difficulty from (
      select ${figures} from (${bestScores(isUnthinned(player))}) union all select ${figures} from ${historyOf(player)})
    cross join ${puzzleFacts} using (puzzle_id) where +edition = ${edition})`;
}

/** As `datedScores`, for all of a player's results. The history keeps only what the totals need. */
export function datedResultsOf(player: SQL): SQL {
  return sql`
    ${datedScores(isUnthinned(player))}
    union all
    select player_id, puzzle_id, move_count, points, time_ms, null, null, points_since from ${historyOf(player)}`;
}

export function hasResult(player: SQL, puzzle: SQLWrapper): SQL {
  return sql`(exists (
    select 1 from ${scores} s where s.player_id = ${player} and s.puzzle_id = ${puzzle} and not s.hidden
  ) or ${isInHistory(player, puzzle)})`;
}

/** Whether the player has any score in an edition, hidden or thinned ones too. */
export function hasPlayedIn(player: SQL, edition: SQLWrapper): SQL {
  return sql`exists (
    select 1 from (select puzzle_id from ${scores} where player_id = ${player} union all select puzzle_id from ${historyOf(player)})
    cross join ${puzzleFacts} using (puzzle_id) where +edition = ${edition})`;
}
