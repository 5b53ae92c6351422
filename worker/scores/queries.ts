import { and, eq, type SQL, sql } from 'drizzle-orm';
import type { Score } from '../../shared/contract/scores.ts';
import { isActiveIn, statusIn } from '../admission/index.ts';
import { build, type Params, statement } from '../db/statement.ts';
import { enterPuzzle, joinLeague, type Member } from '../leagues/index.ts';
import { editionOf, type PlayerRow, signedUpAt } from '../players/index.ts';
import { isPuzzleSince, puzzleIdsOn } from '../puzzles/index.ts';
import { hasFrozenList, TENTH } from '../rankings/index.ts';
import { history, scores, starts } from './tables.ts';

/** A first solve faster than this is no person's, and goes untimed. */
const MOST_MOVES_A_SECOND = 30;

/** So that a good solve is left to count if the operator hides a player's best. */
export const KEPT_SOLVES = 3;

export type Attempt = { player: string; puzzle: string };
/** `timeLimitMs` is null unless the puzzle is a contest. */
type Deadlines = { now: number; endsAt: number; closesAt: number; timeLimitMs: number | null };

export function isTooFast(elapsedMs: SQL, moveCount: SQL): SQL {
  return sql`${elapsedMs} * ${MOST_MOVES_A_SECOND} < ${moveCount} * 1000`;
}

function startedAt(p: Params<Attempt>): SQL {
  return sql`(select started_at from ${starts} where puzzle_id = ${p.puzzle} and player_id = ${p.player})`;
}

function myScores(p: Params<Attempt>): SQL {
  return sql`${scores} where player_id = ${p.player} and puzzle_id = ${p.puzzle}`;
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
  (p: Params<Attempt & { edition: string; now: number; startedAt: number; endsAt: number }>) => sql`
    insert into ${starts} (puzzle_id, player_id, started_at)
    select ${p.puzzle}, ${p.player}, ${p.startedAt} where ${p.now} < ${p.endsAt} and ${isActiveIn(p.player, p.edition)}
    on conflict do nothing`,
);

export const selectStart = statement((p: Params<Attempt>) =>
  build
    .select({ startedAt: starts.startedAt })
    .from(starts)
    .where(and(eq(starts.puzzleId, p.puzzle), eq(starts.playerId, p.player))),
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
  };

/**
 * Stores a first solve or an improvement. SQL decides which, so that racing requests cannot both be first.
 * A contest takes no second solve, even if the first has been hidden.
 */
export const insertScore = statement(
  (p: Params<Submission>) => sql`
    with clock (elapsed) as (select cast(${p.now} - ${startedAt(p)} as integer)),
    timing (elapsed, reason) as (
      select elapsed, case
        when exists (select 1 from ${myScores(p)}) then 'retry'
        when elapsed is null then 'not_started'
        when ${isTooFast(sql`elapsed`, p.moveCount)} then 'too_fast'
      end from clock)
    insert into ${scores}
      (player_id, puzzle_id, moves_hash, id, move_count, points, time_ms, untimed_reason, created_at, moves, path_hash)
    select ${p.player}, ${p.puzzle}, ${p.movesHash}, ${p.id}, ${p.moveCount}, ${p.points},
      iif(reason is null, elapsed - elapsed % ${TENTH}, null), reason, ${p.now}, ${p.moves}, ${p.pathHash}
    from timing
    where ${isInTime(p)} and ${isActiveIn(p.player, p.edition)}
      and (${p.timeLimitMs} is null or reason is not 'retry')
      and not exists (select 1 from ${myScores(p)} and not hidden and move_count <= ${p.moveCount})
    on conflict do nothing`,
);

/**
 * After a new score, drops the player's others but for their shortest few, their first, which has their time,
 * the one that first earned their points, which orders ties, and those that are hidden. It must follow the
 * crediting, which reads the score that was credited before.
 */
export const trimScores = statement(
  (p: Params<Submission>) => sql`
    delete from ${myScores(p)} and not hidden and untimed_reason = 'retry'
      and exists (select 1 from ${myScores(p)} and moves_hash = ${p.movesHash} and id = ${p.id})
      and id not in (select id from ${myScores(p)} and not hidden order by move_count limit ${KEPT_SOLVES})
      and id <> (select id from ${myScores(p)} and not hidden order by points desc, created_at limit 1)`,
);

export const joinInTime = statement((p: Params<Submission & Member>) =>
  joinLeague(p, sql`${isInTime(p)} and ${isActiveIn(p.player, p.edition)}`),
);

export const enterInTime = statement((p: Params<Submission & Member>) => enterPuzzle(p, isInTime(p)));

/** Enters a puzzle in a league, if the player has solved it. */
export const enterSolved = statement((p: Params<Attempt & Member>) =>
  enterPuzzle(p, sql`exists (select 1 from ${myScores(p)})`),
);

interface Outcome extends Pick<Score, 'timeMs' | 'untimedReason'> {
  status: PlayerRow['status'] | null;
  inTime: number;
  /** The id of the stored score that has these very moves, if there is one. */
  storedId: string | null;
  /** In a contest, the length of the player's one solve, hidden or not. */
  onlyMoveCount: number | null;
}

export const selectOutcome = statement(
  (p: Params<Submission>) => sql<Outcome>`
    select ${statusIn(p.player, p.edition)} as status, ${isInTime(p)} as inTime,
      iif(${p.timeLimitMs} is null, null, (select move_count from ${myScores(p)})) as onlyMoveCount,
      s.id as storedId, s.time_ms as timeMs, s.untimed_reason as untimedReason
    from (select 1) left join ${scores} s
      on s.player_id = ${p.player} and s.puzzle_id = ${p.puzzle} and s.moves_hash = ${p.movesHash}`,
);

/** The player's best solve of a puzzle. A hidden one stands in only if they have no other. */
export const selectBest = statement(
  (p: Params<Attempt>) => sql<Pick<Score, 'moveCount' | 'points' | 'timeMs'>>`
    select move_count as moveCount, points, (select max(time_ms) from ${myScores(p)} and not hidden) as timeMs
    from ${myScores(p)} order by hidden, move_count limit 1`,
);

/** Selects a day's `starts`, first `solves`, and the `improvements` that are kept. */
export function countPlays(date: SQL): SQL {
  const ofDay = sql`puzzle_id in ${puzzleIdsOn(date)}`;
  const solves = sql`count(distinct puzzle_id || player_id)`;
  return sql`(
    select (select count(*) from ${starts} where ${ofDay}) as starts, ${solves} as solves, count(*) - ${solves} as improvements
    from ${scores} where ${ofDay})`;
}

export const deleteHistory = statement((p: Params<{ player: string }>) =>
  build.delete(history).where(eq(history.playerId, p.player)),
);

export const deleteScores = statement((p: Params<{ player: string }>) =>
  build.delete(scores).where(eq(scores.playerId, p.player)),
);

export function startsOf(player: SQL<string>): SQL | undefined {
  return and(
    isPuzzleSince(starts.puzzleId, signedUpAt(player), editionOf(player)),
    eq(starts.playerId, player),
  );
}

export const deleteStarts = statement((p: Params<{ player: string }>) =>
  build.delete(starts).where(startsOf(p.player)),
);
