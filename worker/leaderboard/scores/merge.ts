// Leaves what one player would have who had made both players' starts and solves, at the same instants.

import type { SQL, SQLWrapper } from 'drizzle-orm';
import { and, eq, gt, inArray, lt, lte, ne, not, or, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import {
  assign,
  excluded,
  existsIn,
  insertSelect,
  isAmong,
  updateOrReplace,
  valueIn,
} from '../../platform/db/sql.ts';
import type { Params } from '../../platform/db/statement.ts';
import { build } from '../../platform/db/statement.ts';
import type { MergeIds, Merging } from '../../platform/feature.ts';
import { bans } from '../../players/admission/tables.ts';
import type { Merge } from '../../players/identity/merge.ts';
import { mergeOf, mergeStatements } from '../../players/identity/merge.ts';
import { merges } from '../../players/identity/tables.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { leagueSolves, members } from '../leagues/tables.ts';
import { TENTH } from '../rankings/ranking.ts';
import { UNPACKING } from '../retention/pack.ts';
import { restoring } from '../retention/restore.ts';
import { forgetStreaks } from '../statistics/streaks.ts';
import { rebuilding, recredit } from './credit.ts';
import { HAS_STARTED, IS_VISIBLE, isTooFast, KEPT_SOLVES } from './queries.ts';
import type { Which } from './stored.ts';
import { isStartBy, storedPlays } from './stored.ts';
import { firstDays, NOT_STARTED, packedPuzzles, packedScores, scores, starts } from './tables.ts';

/** A step moves this many days of daily play, newest first. */
const DAYS_IN_A_STEP = 180;

/** The other player's scores. The statements below change `scores` itself. */
const theirs = alias(scores, 'theirs');

type Scores = typeof scores | typeof theirs;
type Keyed = { playerId: SQLWrapper; puzzleId: SQLWrapper };

function isOfEither({ from, into }: Merge, { playerId }: Pick<Keyed, 'playerId'>): SQL {
  return sql`${playerId} in (${from}, ${into})`;
}

/** Whether a row is either player's, on one of this step's puzzles. */
function isPlayInStep(m: Merge, row: Keyed): SQL {
  return sql`${isOfEither(m, row)} and ${isAmong(row.puzzleId, m.puzzles)}`;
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

const HAS_SAME_MOVES = and(eq(theirs.moves, scores.moves), ne(scores.moves, '')) as SQL;
const IS_FIRST_SOLVE = sql`${scores.untimedReason} is not 'retry'`;

/** Moves that a moderator hid stay hidden, whichever player's copy of them is kept. */
function hideCopies(m: Merge): SQLWrapper {
  const hidden = valueIn(theirs.hidden, isTheirs(m, theirs), HAS_SAME_MOVES);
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
  const elapsed = sql`(${scores.createdAt} - ${valueIn(starts.startedAt, isTheirs(m, starts), HAS_STARTED)})`;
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
  const isNoShorter = and(IS_VISIBLE, not(theirs.hidden), lte(theirs.moveCount, scores.moveCount));
  return build.delete(scores).where(and(isSolvedByBoth(m), hasEarlier(m, or(HAS_SAME_MOVES, isNoShorter))));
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

function choosePuzzles({ from }: Merge): SQLWrapper {
  const chosen = sql`(
    with played as materialized (
      select puzzle, ${puzzles.date} as date from ${storedPlays({ players: from })} cross join ${puzzles} on ${puzzles.id} = puzzle)
    select json_group_array(puzzle) from played
    where date > date((select max(date) from played), ${`-${DAYS_IN_A_STEP} days`}))`;
  return build.update(merges).set({ puzzles: chosen }).where(eq(merges.mergedId, from));
}

function puzzlesInStep(m: Merge): SQL {
  return sql`select value from json_each(${m.puzzles})`;
}

/** The packed plays of the puzzles that both have played. They are unpacked, and then merged as recent ones are. */
function sharedPlays(m: Merge): Which {
  const both = { players: sql`${m.from}, ${m.into}`, puzzles: puzzlesInStep(m) };
  return {
    ...both,
    puzzles: sql`select puzzle from ${storedPlays(both)} group by puzzle having count(distinct player) = 2`,
  };
}

function moveScores(m: Merge): SQLWrapper {
  return build
    .update(scores)
    .set({ playerId: m.into })
    .where(and(eq(scores.playerId, m.from), isAmong(scores.puzzleId, m.puzzles)));
}

function moveLeagueSolves({ from, into, puzzles }: Merge): SQL {
  const isMoved = and(eq(leagueSolves.playerId, from), isAmong(leagueSolves.puzzleId, puzzles));
  return updateOrReplace(leagueSolves, { playerId: into }, isMoved);
}

function moveStarts(m: Merge): SQL {
  const either = alias(starts, 'either');
  const startedAt = sql`(
    select coalesce(min(nullif(${either.startedAt}, ${NOT_STARTED})), ${NOT_STARTED}) from ${starts} ${either}
    where ${either.puzzleId} = ${starts.puzzleId} and ${isOfEither(m, either)})`;
  return updateOrReplace(
    starts,
    { playerId: m.into, startedAt },
    and(eq(starts.playerId, m.from), isAmong(starts.puzzleId, m.puzzles)),
  );
}

function movePacked(m: Merge): SQLWrapper {
  const numbers = valueIn(packedPuzzles.number, isAmong(packedPuzzles.puzzleId, m.puzzles));
  return build
    .update(packedScores)
    .set({ playerId: m.into })
    .where(and(eq(packedScores.playerId, m.from), inArray(packedScores.number, numbers)));
}

/** Of two first days in one edition, the earlier stands. */
function copyFirstDays({ from, into }: Merge): SQL {
  const date = sql`min(${firstDays.date}, ${excluded(firstDays.date)})`;
  return insertSelect(
    firstDays,
    { playerId: into, edition: firstDays.edition, date: firstDays.date },
    sql`from ${firstDays} where ${firstDays.playerId} = ${from} on conflict do update set ${assign(firstDays, { date })}`,
  );
}

/** Last of all, since the merged player's starts are found through them. */
function dropFirstDays({ from }: Merge): SQLWrapper {
  return build
    .delete(firstDays)
    .where(and(eq(firstDays.playerId, from), not(existsIn(starts, isStartBy(from)))));
}

/** A ban or a removal from a league may have come with the merged player, and then reaches all of the other's entries. */
const followExclusions = rebuilding((p: Params<MergeIds>) => {
  const { into } = mergeOf(p);
  const isExcluded = or(
    existsIn(bans, eq(bans.playerId, into)),
    existsIn(members, eq(members.playerId, into), members.removed),
  );
  return sql`(select ${into} where ${isExcluded})`;
});

const restoreBoth = restoring((p: Params<MergeIds>) => sql`${mergeOf(p).from}, ${mergeOf(p).into}`);

const movePlay = mergeStatements(
  copyFirstDays,
  choosePuzzles,
  ...UNPACKING.map((step) => (m: Merge) => step(sharedPlays(m))),
  hideCopies,
  untimeLaterFirst,
  timeFromEarlierStart,
  dropNonImprovements,
  trimJointScores,
  moveScores,
  moveLeagueSolves,
  moveStarts,
  movePacked,
  dropFirstDays,
  ({ into }) => forgetStreaks(into),
);

const creditMoved = recredit((p: Params<MergeIds>) => ({
  player: mergeOf(p).into,
  puzzles: puzzlesInStep(mergeOf(p)),
}));

export const merging: Merging = {
  begin: followExclusions,
  step: (merge) => [...restoreBoth(merge), ...movePlay(merge), ...creditMoved(merge)],
};
