// A player's result on a puzzle is the best of their scores. Once those are thinned, it is a row of the history.
import type { SQL, SQLWrapper } from 'drizzle-orm';
import { eq, sql } from 'drizzle-orm';
import type { Difficulty } from '../../../shared/engine/difficulty.ts';
import { existsIn, insertSelect } from '../../platform/db/sql.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { history, historyPuzzles, scores } from './tables.ts';

export const IS_VISIBLE: SQL = sql`not ${scores.hidden}`;

/** One row for each player and puzzle among the visible scores that `which` admits. */
function bestScores(which: SQL): SQL {
  const { playerId, puzzleId, moveCount, points, timeMs, createdAt } = scores;
  return sql`
    select ${playerId} as player, ${puzzleId} as puzzle, min(${moveCount}) as moveCount, max(${points}) as points,
      max(${timeMs}) as timeMs, min(${createdAt}) filter (where ${timeMs} is not null) as timeSince
    from ${scores} where ${which} and ${IS_VISIBLE} group by ${playerId}, ${puzzleId}`;
}

/** `bestScores`, with when the player first reached those moves and those points. */
export function datedScores(which: SQL): SQL {
  const firstWith = (match: SQL): SQL => sql`(
    select min(${scores.createdAt}) from ${scores}
    where ${scores.playerId} = best.player and ${scores.puzzleId} = best.puzzle and ${IS_VISIBLE} and ${match})`;
  return sql`
    select best.*, ${firstWith(sql`${scores.moveCount} = best.moveCount`)} as movesSince,
      ${firstWith(sql`${scores.points} = best.points`)} as pointsSince
    from (${bestScores(which)}) best`;
}

/** Keeps the results of the scores that `which` admits, unless the history has them already. */
export function insertHistory(which: SQL): SQL {
  return insertSelect(
    history,
    {
      playerId: sql`player`,
      number: historyPuzzles.number,
      moveCount: sql`moveCount`,
      points: sql`points`,
      timeMs: sql`timeMs`,
      pointsSince: sql`pointsSince`,
    },
    sql`from (${datedScores(which)}) cross join ${historyPuzzles} where ${historyPuzzles.puzzleId} = puzzle
      on conflict do nothing`,
  );
}

function isInHistory(player: SQLWrapper, puzzle: SQLWrapper): SQL {
  return sql`exists (
    select 1 from ${historyPuzzles} cross join ${history} on ${history.number} = ${historyPuzzles.number}
    where ${historyPuzzles.puzzleId} = ${puzzle} and ${history.playerId} = ${player})`;
}

/** While a puzzle is being thinned, a player may have a row of the history and some scores too. The row counts. */
function isUnthinned(player: SQL): SQL {
  return sql`${scores.playerId} = ${player} and not ${isInHistory(player, scores.puzzleId)}`;
}

/** The player's rows of the history, with the columns of `datedScores`. It keeps only the instant that the totals need. */
function historyOf(player: SQLWrapper): SQL {
  const { playerId, number, moveCount, points, timeMs, pointsSince } = history;
  return sql`
    select ${playerId}, ${historyPuzzles.puzzleId} as puzzle, ${moveCount} as moveCount, ${points} as points,
      ${timeMs} as timeMs, null, null, ${pointsSince}
    from ${history} cross join ${historyPuzzles} on ${historyPuzzles.number} = ${number} where ${playerId} = ${player}`;
}

/** The columns of `resultsOf`. */
export const result = {
  puzzleId: sql<string>`puzzle`,
  date: sql<string>`date`,
  difficulty: sql<Difficulty>`difficulty`,
  moveCount: sql<number>`moveCount`,
  timeMs: sql<number | null>`timeMs`,
  points: sql<number>`points`,
};

/** Selects each of a player's results in one edition. */
export function resultsOf(player: SQL, edition: SQLWrapper = sql`${MAIN}`): SQL {
  const figures = sql`puzzle, moveCount, points, timeMs`;
  return sql`(
    select ${figures}, ${puzzles.date} as date, ${puzzles.difficulty} as difficulty from (
      select ${figures} from (${bestScores(isUnthinned(player))}) union all select ${figures} from (${historyOf(player)}))
    cross join ${puzzles} on ${puzzles.id} = puzzle where +${puzzles.edition} = ${edition})`;
}

/** As `datedScores`, for all of a player's results. */
export function datedResultsOf(player: SQL): SQL {
  return sql`${datedScores(isUnthinned(player))} union all ${historyOf(player)}`;
}

export function hasResult(player: SQL, puzzle: SQLWrapper): SQL {
  const hasScore = existsIn(scores, eq(scores.playerId, player), eq(scores.puzzleId, puzzle), IS_VISIBLE);
  return sql`(${hasScore} or ${isInHistory(player, puzzle)})`;
}

/** Whether the player has any score in an edition, hidden or thinned ones too. */
export function hasPlayedIn(player: SQLWrapper, edition: SQLWrapper): SQL {
  return sql`exists (
    select 1 from (
      select ${scores.puzzleId} as puzzle from ${scores} where ${scores.playerId} = ${player}
      union all select puzzle from (${historyOf(player)}))
    cross join ${puzzles} on ${puzzles.id} = puzzle where +${puzzles.edition} = ${edition})`;
}
