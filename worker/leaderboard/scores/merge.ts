// Leaves what one player would have who had made both players' starts and solves, at the same instants.

import type { SQL, SQLWrapper } from 'drizzle-orm';
import { and, asc, eq, gt, lt, lte, not, or, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { existsIn, updateOrReplace, valueIn } from '../../platform/db/sql.ts';
import { build } from '../../platform/db/statement.ts';
import type { Merging } from '../../platform/feature.ts';
import type { Merge } from '../../players/identity/merge.ts';
import { mergeStatements } from '../../players/identity/merge.ts';
import { isPuzzleSince } from '../../puzzles/daily/queries.ts';
import { TENTH } from '../rankings/ranking.ts';
import { rebuildRankings } from './credit.ts';
import { isTooFast, KEPT_SOLVES } from './queries.ts';
import { IS_VISIBLE, insertHistory } from './results.ts';
import { history, historyPuzzles, scores, starts } from './tables.ts';

/** The other player's scores. The statements below change `scores` itself. */
const theirs = alias(scores, 'theirs');

type Scores = typeof scores | typeof theirs;
type Keyed = { playerId: SQLWrapper; puzzleId: SQLWrapper };

function isOfEither({ from, into }: Merge, { playerId }: Pick<Keyed, 'playerId'>): SQL {
  return sql`${playerId} in (${from}, ${into})`;
}

/** Whether a row is either player's, on one of this step's puzzles. */
function isPlayInStep(m: Merge, row: Keyed): SQL {
  return sql`${isOfEither(m, row)} and ${isPuzzleSince(row.puzzleId, m.since)}`;
}

/** Whether a score is either player's, on a puzzle of this step that both have solved. */
function isSolvedByBoth(m: Merge): SQL {
  return sql`${isOfEither(m, scores)} and ${scores.puzzleId} in (
    select ${scores.puzzleId} from ${scores} where ${isPlayInStep(m, scores)}
    group by ${scores.puzzleId} having count(distinct ${scores.playerId}) = 2)`;
}

/** Whether `row` is the other player's, on the same puzzle as the score. */
function isTheirs({ from, into }: Merge, row: Keyed): SQL {
  return sql`${row.playerId} = iif(${scores.playerId} = ${from}, ${into}, ${from}) and ${row.puzzleId} = ${scores.puzzleId}`;
}

/** Orders a puzzle's scores as they were stored. Of two at one instant, the shorter is taken as the later. */
function arrivalOf({ untimedReason, createdAt, moveCount, playerId }: Scores): SQL {
  return sql`(${untimedReason} is 'retry', ${createdAt}, -${moveCount}, ${playerId})`;
}

/** Whether the other player stored a score before this one that meets `condition`. */
function hasEarlier(m: Merge, condition?: SQL): SQL {
  return existsIn(theirs, isTheirs(m, theirs), lt(arrivalOf(theirs), arrivalOf(scores)), condition);
}

const IS_FIRST_SOLVE = sql`${scores.untimedReason} is not 'retry'`;

/** Moves that a moderator hid stay hidden, whichever player's copy of them is kept. */
function hideCopies(m: Merge): SQLWrapper {
  const hidden = valueIn(theirs.hidden, isTheirs(m, theirs), eq(theirs.movesHash, scores.movesHash));
  return build
    .update(scores)
    .set({ hidden })
    .where(and(isSolvedByBoth(m), gt(hidden, scores.hidden)));
}

/** Of the two first solves, the later becomes a retry and loses its time. */
function untimeLaterFirst(m: Merge): SQLWrapper {
  return build
    .update(scores)
    .set({ timeMs: null, untimedReason: 'retry' })
    .where(and(isSolvedByBoth(m), IS_FIRST_SOLVE, hasEarlier(m)));
}

/** A first solve is timed from the other player's start, if that came before it and gives the longer time. */
function timeFromEarlierStart(m: Merge): SQLWrapper {
  const elapsed = sql`(${scores.createdAt} - ${valueIn(starts.startedAt, isTheirs(m, starts))})`;
  const tooFast = isTooFast(elapsed, scores.moveCount);
  return build
    .update(scores)
    .set({
      timeMs: sql`iif(${tooFast}, null, ${elapsed} / ${TENTH} * ${TENTH})`,
      untimedReason: sql`iif(${tooFast}, 'too_fast', null)`,
    })
    .where(
      and(
        isPlayInStep(m, scores),
        IS_FIRST_SOLVE,
        sql`${elapsed} >= coalesce(${scores.timeMs} + ${TENTH}, 0)`,
      ),
    );
}

/** One player's repeat of the same moves would not have been stored, and nor would a solve that was no shorter. */
function dropNonImprovements(m: Merge): SQLWrapper {
  const isRepeat = eq(theirs.movesHash, scores.movesHash);
  const isNoShorter = and(IS_VISIBLE, not(theirs.hidden), lte(theirs.moveCount, scores.moveCount));
  return build.delete(scores).where(and(isSolvedByBoth(m), hasEarlier(m, or(isRepeat, isNoShorter))));
}

/** Keeps the solves that `trimScores` keeps. */
function trimJointScores(m: Merge): SQLWrapper {
  const { playerId, puzzleId, movesHash, moveCount, points, createdAt } = scores;
  return build.delete(scores).where(sql`(${playerId}, ${puzzleId}, ${movesHash}) in (
    select player, puzzle, hash from (
      select ${playerId} as player, ${puzzleId} as puzzle, ${movesHash} as hash, ${IS_FIRST_SOLVE} as isFirst,
        row_number() over (partition by ${puzzleId} order by ${moveCount}) as byMoves,
        row_number() over (partition by ${puzzleId} order by ${points} desc, ${createdAt}) as byPoints
      from ${scores} where ${isSolvedByBoth(m)} and ${IS_VISIBLE})
    where not isFirst and byMoves > ${KEPT_SOLVES} and byPoints > 1)`);
}

function thinnedInStep(m: Merge, column: typeof historyPuzzles.number | typeof historyPuzzles.puzzleId): SQL {
  return valueIn(column, isPuzzleSince(historyPuzzles.puzzleId, m.since));
}

/** On a puzzle that is half thinned, one player's row of the history would hide the other's scores. So both get a row. */
function completeHistory(m: Merge): SQL {
  return insertHistory(
    sql`${isOfEither(m, scores)} and ${scores.puzzleId} in ${thinnedInStep(m, historyPuzzles.puzzleId)}`,
  );
}

/** The history does not say who solved first. The time is taken from whoever reached their points first. */
function moveHistory(m: Merge): SQL {
  const either = alias(history, 'either');
  const best = (column: SQLWrapper, order: SQL): SQL => sql`(
    select ${column} from ${history} ${either} where ${isOfEither(m, either)} and ${either.number} = ${history.number}
    order by ${order} limit 1)`;
  const byPoints = sql`${either.points} desc, ${either.pointsSince}`;
  const moved = {
    playerId: m.into,
    moveCount: best(either.moveCount, asc(either.moveCount)),
    points: best(either.points, byPoints),
    pointsSince: best(either.pointsSince, byPoints),
    timeMs: best(either.timeMs, sql`${either.timeMs} is null, ${either.pointsSince}`),
  };
  return updateOrReplace(
    history,
    moved,
    sql`${history.playerId} = ${m.from} and ${history.number} in ${thinnedInStep(m, historyPuzzles.number)}`,
  );
}

function moveScores(m: Merge): SQLWrapper {
  return build
    .update(scores)
    .set({ playerId: m.into })
    .where(and(eq(scores.playerId, m.from), isPuzzleSince(scores.puzzleId, m.since)));
}

function moveStarts(m: Merge): SQL {
  const either = alias(starts, 'either');
  const startedAt = sql`(
    select min(${either.startedAt}) from ${starts} ${either}
    where ${either.puzzleId} = ${starts.puzzleId} and ${isOfEither(m, either)})`;
  return updateOrReplace(
    starts,
    { playerId: m.into, startedAt },
    sql`${starts.playerId} = ${m.from} and ${isPuzzleSince(starts.puzzleId, m.since)}`,
  );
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
