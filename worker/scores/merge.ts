// Leaves what one player would have who had made both players' starts and solves, at the same instants.
import { type SQL, sql } from 'drizzle-orm';
import type { Merging } from '../feature.ts';
import { type Merge, mergeStatements } from '../players/index.ts';
import { isPuzzleSince } from '../puzzles/index.ts';
import { TENTH } from '../rankings/index.ts';
import { rebuildRankings } from './credit.ts';
import { isTooFast, KEPT_SOLVES } from './queries.ts';
import { datedScores } from './results.ts';
import { history, historyPuzzles, scores, starts } from './tables.ts';

/** Whether the row's puzzle is one of this step's. */
function isInStep({ since }: Merge): SQL {
  return isPuzzleSince(sql`puzzle_id`, since);
}

function isOfEither({ from, into }: Merge): SQL {
  return sql`player_id in (${from}, ${into})`;
}

/** Whether the row is either player's, on a puzzle of this step that both have solved. */
function isSolvedByBoth(m: Merge): SQL {
  return sql`${isOfEither(m)} and puzzle_id in (
    select puzzle_id from ${scores} where ${isOfEither(m)} and ${isInStep(m)}
    group by puzzle_id having count(distinct player_id) = 2)`;
}

/** Whether the row `theirs` is the other player's, on the same puzzle as the score `own`. */
function isTheirs({ from, into }: Merge): SQL {
  return sql`theirs.player_id = iif(own.player_id = ${from}, ${into}, ${from}) and theirs.puzzle_id = own.puzzle_id`;
}

/** Orders a puzzle's scores as they were stored. Of two at one instant, the shorter is taken as the later. */
function arrivalOf(score: SQL): SQL {
  return sql`(${score}.untimed_reason is 'retry', ${score}.created_at, -${score}.move_count, ${score}.player_id)`;
}

/** Whether the other player stored a score before `own` that meets `condition`. */
function hasEarlier(m: Merge, condition: SQL): SQL {
  return sql`exists (
    select 1 from ${scores} theirs
    where ${isTheirs(m)} and ${arrivalOf(sql`theirs`)} < ${arrivalOf(sql`own`)} and ${condition})`;
}

/** Moves that a moderator hid stay hidden, whichever player's copy of them is kept. */
function hideCopies(m: Merge): SQL {
  const theirs = sql`(select theirs.hidden from ${scores} theirs where ${isTheirs(m)} and theirs.moves_hash = own.moves_hash)`;
  return sql`update ${scores} as own set hidden = ${theirs} where ${isSolvedByBoth(m)} and ${theirs} > hidden`;
}

/** Of the two first solves, the later becomes a retry and loses its time. */
function untimeLaterFirst(m: Merge): SQL {
  return sql`
    update ${scores} as own set time_ms = null, untimed_reason = 'retry'
    where ${isSolvedByBoth(m)} and untimed_reason is not 'retry' and ${hasEarlier(m, sql`true`)}`;
}

/** A first solve is timed from the other player's start, if that came before it and gives the longer time. */
function timeFromEarlierStart(m: Merge): SQL {
  const elapsed = sql`(select own.created_at - theirs.started_at from ${starts} theirs where ${isTheirs(m)})`;
  return sql`
    update ${scores} as own set (time_ms, untimed_reason) = (
      select iif(too_fast, null, elapsed - elapsed % ${TENTH}), iif(too_fast, 'too_fast', null)
      from (select ${elapsed} as elapsed, ${isTooFast(elapsed, sql`own.move_count`)} as too_fast))
    where ${isOfEither(m)} and ${isInStep(m)} and untimed_reason is not 'retry'
      and ${elapsed} >= coalesce(time_ms + ${TENTH}, 0)`;
}

/** One player's repeat of the same moves would not have been stored, and nor would a solve that was no shorter. */
function dropNonImprovements(m: Merge): SQL {
  const isRepeat = sql`theirs.moves_hash = own.moves_hash`;
  const isNoShorter = sql`not own.hidden and not theirs.hidden and theirs.move_count <= own.move_count`;
  return sql`
    delete from ${scores} as own where ${isSolvedByBoth(m)} and ${hasEarlier(m, sql`(${isRepeat} or ${isNoShorter})`)}`;
}

/** Keeps the solves that `trimScores` keeps. */
function trimJointScores(m: Merge): SQL {
  return sql`
    delete from ${scores} where (player_id, puzzle_id, moves_hash) in (
      select player_id, puzzle_id, moves_hash from (
        select player_id, puzzle_id, moves_hash, untimed_reason,
          row_number() over (partition by puzzle_id order by move_count) as by_moves,
          row_number() over (partition by puzzle_id order by points desc, created_at) as by_points
        from ${scores} where ${isSolvedByBoth(m)} and not hidden)
      where untimed_reason = 'retry' and by_moves > ${KEPT_SOLVES} and by_points > 1)`;
}

function thinnedInStep(m: Merge, column: SQL): SQL {
  return sql`(select ${column} from ${historyPuzzles} where ${isInStep(m)})`;
}

/** On a puzzle that is half thinned, one player's row of the history would hide the other's scores. So both get a row. */
function completeHistory(m: Merge): SQL {
  const isThinned = sql`${isOfEither(m)} and puzzle_id in ${thinnedInStep(m, sql`puzzle_id`)}`;
  return sql`
    insert into ${history} (player_id, number, move_count, points, time_ms, points_since)
    select player_id, number, move_count, points, time_ms, points_since
    from (${datedScores(isThinned)}) cross join ${historyPuzzles} using (puzzle_id) where true
    on conflict do nothing`;
}

/** The history does not say who solved first. The time is taken from whoever reached their points first. */
function moveHistory(m: Merge): SQL {
  const both = sql`${history} where ${isOfEither(m)} and number = moved.number`;
  return sql`
    update or replace ${history} as moved set player_id = ${m.into},
      move_count = (select min(move_count) from ${both}),
      (points, points_since) = (select points, points_since from ${both} order by points desc, points_since limit 1),
      time_ms = (select time_ms from ${both} and time_ms is not null order by points_since limit 1)
    where player_id = ${m.from} and number in ${thinnedInStep(m, sql`number`)}`;
}

function moveScores(m: Merge): SQL {
  return sql`update ${scores} set player_id = ${m.into} where player_id = ${m.from} and ${isInStep(m)}`;
}

function moveStarts(m: Merge): SQL {
  return sql`
    update or replace ${starts} as moved set player_id = ${m.into},
      started_at = (select min(started_at) from ${starts} where puzzle_id = moved.puzzle_id and ${isOfEither(m)})
    where player_id = ${m.from} and ${isInStep(m)}`;
}

const movePlay = mergeStatements(
  hideCopies,
  untimeLaterFirst,
  timeFromEarlierStart,
  dropNonImprovements,
  trimJointScores,
  completeHistory,
  moveHistory,
  moveScores,
  moveStarts,
);

export const merging: Merging = {
  step: (merge) => [...movePlay(merge), ...rebuildRankings({ player: merge.into })],
};
