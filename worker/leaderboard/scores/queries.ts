import type { SQLWrapper } from 'drizzle-orm';
import { and, desc, eq, isNotNull, lte, ne, not, notInArray, type SQL, sql } from 'drizzle-orm';
import { assign, existsIn, flag, insertSelect, orNull, select, valueIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import type { InEdition } from '../../players/admission/queries.ts';
import { isActiveIn, statusIn } from '../../players/admission/queries.ts';
import { isApart } from '../../players/identity/queries.ts';
import { hasFrozenList } from '../contests/entrants.ts';
import { voidedAtOf } from '../friends/queries.ts';
import type { Member } from '../leagues/queries.ts';
import { enterPuzzle, joinLeague, leagueSolvesOf } from '../leagues/queries.ts';
import { leagueSolves } from '../leagues/tables.ts';
import { TENTH } from '../rankings/ranking.ts';
import { ratingOf } from '../rating/record.ts';
import { isStartBy, isStartOf } from './stored.ts';
import { firstDays, history, NOT_STARTED, packedScores, scores, starts } from './tables.ts';

/** A first solve faster than this is no person's, and goes untimed. */
const MAX_MOVES_A_SECOND = 30;

/** So that a good solve is left to count if the operator hides a player's best. */
export const KEPT_SOLVES = 3;

export const IS_VISIBLE: SQL = not(scores.hidden);
export const HAS_STARTED: SQL = ne(starts.startedAt, NOT_STARTED);

export type Attempt = { player: string; puzzle: string };
/** `timeLimitMs` is null unless the puzzle is a contest. */
type Deadlines = { now: number; endsAt: number; closesAt: number; timeLimitMs: number | null };

export function isTooFast(elapsedMs: SQL, moveCount: SQLWrapper): SQL {
  return sql`${elapsedMs} * ${MAX_MOVES_A_SECOND} < ${moveCount} * 1000`;
}

function startedAt(p: Params<Attempt>): SQL {
  return valueIn(starts.startedAt, isStartOf(p.player, p.puzzle), HAS_STARTED);
}

export function isMyScore(p: Params<Attempt>): SQL {
  return sql`${scores.playerId} = ${p.player} and ${scores.puzzleId} = ${p.puzzle}`;
}

/**
 * Anyone may submit until midnight, and whoever started before it until the puzzle closes.
 * A contest needs a start, and takes nothing that is still on its way when its entrants are frozen.
 */
function isInTime(p: Params<Attempt & Deadlines>): SQL {
  return sql`iif(${p.timeLimitMs} is null,
    ${p.now} < ${p.endsAt} or (${p.now} < ${p.closesAt} and ${startedAt(p)} is not null),
    ${p.now} < ${p.closesAt} and ${p.now} <= ${startedAt(p)} + ${p.timeLimitMs} and not ${hasFrozenList(p.puzzle)})`;
}

export const insertStart = statement(
  (p: Params<Attempt & { edition: string; now: number; startedAt: number; endsAt: number }>) =>
    insertSelect(
      starts,
      { puzzleId: p.puzzle, playerId: p.player, startedAt: p.startedAt },
      sql`where ${p.now} < ${p.endsAt} and ${isActiveIn(p.player, p.edition)}
        on conflict do update set ${assign(starts, { startedAt: p.startedAt })} where not ${HAS_STARTED}`,
    ),
);

/** Follows a score, whose player may have made no start. */
export const insertMissingStart = statement((p: Params<Attempt>) =>
  insertSelect(
    starts,
    { puzzleId: p.puzzle, playerId: p.player, startedAt: NOT_STARTED },
    sql`where ${existsIn(scores, isMyScore(p))} on conflict do nothing`,
  ),
);

/** Follows a start or a score. It writes only for a player's first in the edition. */
export const insertFirstDay = statement((p: Params<Attempt & { edition: string; date: string }>) =>
  insertSelect(
    firstDays,
    { playerId: p.player, edition: p.edition, date: p.date },
    sql`where ${existsIn(starts, isStartOf(p.player, p.puzzle))}
      on conflict do update set ${assign(firstDays, { date: p.date })} where ${firstDays.date} > ${p.date}`,
  ),
);

export const selectStart = statement((p: Params<Attempt>) =>
  build
    .select({ startedAt: starts.startedAt })
    .from(starts)
    .where(and(isStartOf(p.player, p.puzzle), HAS_STARTED)),
);

type Submission = Attempt &
  Deadlines & {
    edition: string;
    id: string;
    moves: string;
    movesHash: string;
    pathHash: string | null;
    moveCount: number;
    points: number;
    sign: number | null;
    signOfRetry: number | null;
  };

/**
 * Stores a first solve or an improvement. SQL decides which, so that racing requests cannot both be first.
 * A contest takes no second solve, even if the first has been hidden.
 */
export const insertScore = statement((p: Params<Submission>) => {
  const { id, movesHash, pathHash, moves, moveCount, points } = p;
  const timing = {
    timeMs: sql`iif(reason is null, elapsed - elapsed % ${TENTH}, null)`,
    untimedReason: sql`reason`,
    sign: sql`iif(reason is 'retry', ${p.signOfRetry}, ${p.sign})`,
  };
  const score = { playerId: p.player, puzzleId: p.puzzle, id, movesHash, pathHash, moves, moveCount, points };
  return sql`
    with clock (elapsed) as (select cast(${p.now} - ${startedAt(p)} as integer)),
    timing (elapsed, reason) as (
      select elapsed, case
        when ${existsIn(scores, isMyScore(p))} then 'retry'
        when elapsed is null then 'not_started'
        when ${isTooFast(sql`elapsed`, moveCount)} then 'too_fast'
      end from clock)
    ${insertSelect(scores, { ...score, ...timing, createdAt: p.now }, sql`from timing`)}
    where ${isInTime(p)} and ${isActiveIn(p.player, p.edition)}
      and (${p.timeLimitMs} is null or reason is not 'retry')
      and not ${existsIn(scores, isMyScore(p), IS_VISIBLE, lte(scores.moveCount, moveCount))}
    on conflict do nothing`;
});

/**
 * After a new score, drops the player's others but for their shortest few, their first, which has their time,
 * the one that first earned their points, which orders ties, and those that are hidden. It must follow the
 * crediting, which reads the score that was credited before.
 */
export const trimScores = statement((p: Params<Submission>) => {
  const isVisible = and(isMyScore(p), IS_VISIBLE);
  const visible = () => build.select({ id: scores.id }).from(scores).where(isVisible);
  return build
    .delete(scores)
    .where(
      and(
        isVisible,
        eq(scores.untimedReason, 'retry'),
        existsIn(scores, isMyScore(p), eq(scores.movesHash, p.movesHash), eq(scores.id, p.id)),
        notInArray(scores.id, visible().orderBy(scores.moveCount).limit(KEPT_SOLVES)),
        ne(scores.id, visible().orderBy(desc(scores.points), scores.createdAt).limit(1)),
      ),
    );
});

export const joinInTime = statement((p: Params<Submission & Member>) =>
  joinLeague(p, sql`${isInTime(p)} and ${isActiveIn(p.player, p.edition)}`),
);

export const enterInTime = statement((p: Params<Submission>) =>
  enterPuzzle(p, sql`${isInTime(p)} and ${isActiveIn(p.player, p.edition)}`),
);

/** Enters a puzzle in the player's leagues, if the player has solved it. */
export const enterSolved = statement((p: Params<Attempt>) => enterPuzzle(p, existsIn(scores, isMyScore(p))));

export const selectOutcome = statement((p: Params<Submission>) =>
  select(
    {
      status: statusIn(p.player, p.edition),
      inTime: flag(isInTime(p)),
      /** In a contest, the length of the player's one solve, hidden or not. */
      onlyMoveCount: valueIn(scores.moveCount, isNotNull(p.timeLimitMs), isMyScore(p)),
      /** The id of the stored score that has these very moves, if there is one. */
      storedId: orNull(scores.id),
      timeMs: scores.timeMs,
      untimedReason: scores.untimedReason,
      sign: scores.sign,
    },
    sql`from (select 1) left join ${scores} on ${isMyScore(p)} and ${scores.movesHash} = ${p.movesHash}`,
  ),
);

/** The player's best solve of a puzzle. A hidden one stands in only if they have no other. */
export const selectBest = statement((p: Params<Attempt>) => {
  const { moveCount, points, hidden, moves } = scores;
  const timeMs = sql<
    number | null
  >`(select max(${scores.timeMs}) from ${scores} where ${isMyScore(p)} and ${IS_VISIBLE})`;
  return select(
    { moveCount, points, timeMs, moves, retried: flag(eq(scores.untimedReason, 'retry')) },
    sql`from ${scores} where ${isMyScore(p)} order by ${hidden}, ${moveCount} limit 1`,
  );
});

/** What a result needs to know about its player. */
export const selectSolver = statement((p: Params<InEdition>) =>
  select({
    setApart: isApart(p.player),
    voidedAt: voidedAtOf(p.player),
    rating: ratingOf(p.player, p.edition),
  }),
);

/** In this order, since a player's league solves are found through their scores, and their starts through their first days. */
export const ERASURES = [
  statement((p: Params<{ player: string }>) => build.delete(leagueSolves).where(leagueSolvesOf(p.player))),
  statement((p: Params<{ player: string }>) => build.delete(starts).where(isStartBy(p.player))),
  ...[scores, packedScores, history, firstDays].map((table) =>
    statement((p: Params<{ player: string }>) => build.delete(table).where(eq(table.playerId, p.player))),
  ),
];
