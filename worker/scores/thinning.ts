// How a puzzle that is long over gives up its scores and starts, and keeps one short row for each player.
import { type SQL, sql } from 'drizzle-orm';
import { type Params, type Query, statement } from '../db/statement.ts';
import { puzzleIdsOn } from '../puzzles/index.ts';
import { isFrozen } from '../rankings/index.ts';
import { datedScores } from './results.ts';
import { history, historyPuzzles, scores, starts } from './tables.ts';

/** `limit` is the most rows that a statement changes. */
type Step = { date: string; limit: number };

/** A puzzle's scores stay until its rankings are frozen, since a rebuild could still need them. */
function frozenPuzzles(p: Params<Step>): SQL {
  return sql`(select id from ${puzzleIdsOn(p.date)} where ${isFrozen(sql`id`)})`;
}

function nextScores(p: Params<Step>): SQL {
  return sql`
    select player_id, puzzle_id, moves_hash from ${scores} where puzzle_id in ${frozenPuzzles(p)}
    order by puzzle_id, moves_hash, player_id limit ${p.limit}`;
}

const numberPuzzles = statement(
  (p: Params<Step>) => sql`
    insert into ${historyPuzzles} (puzzle_id) select id from ${frozenPuzzles(p)} where true on conflict do nothing`,
);

/** A player's row is written before the first of their scores goes, so it is made from all of them. */
const keepResults = statement((p: Params<Step>) => {
  const isNext = sql`(player_id, puzzle_id) in (select player_id, puzzle_id from (${nextScores(p)}))`;
  return sql`
    insert into ${history} (player_id, number, move_count, points, time_ms, points_since)
    select player_id, number, move_count, points, time_ms, points_since
    from (${datedScores(isNext)}) cross join ${historyPuzzles} using (puzzle_id) where true
    on conflict do nothing`;
});

const deleteScores = statement(
  (p: Params<Step>) =>
    sql`delete from ${scores} where (player_id, puzzle_id, moves_hash) in (${nextScores(p)})`,
);

const deleteStarts = statement(
  (p: Params<Step>) => sql`
    delete from ${starts} where (puzzle_id, player_id) in (
      select puzzle_id, player_id from ${starts} where puzzle_id in ${frozenPuzzles(p)} limit ${p.limit})`,
);

/** One step. Beside a number for each puzzle, it writes 4 × `limit` rows at most, index entries included. */
export function thinScores(step: Step): Query[] {
  return [numberPuzzles(step), keepResults(step), deleteScores(step), deleteStarts(step)];
}

/** Whether `thinScores` has nothing left to do. */
export function areScoresThinned(date: SQL): SQL {
  return sql`not exists (select 1 from ${scores} where puzzle_id in ${puzzleIdsOn(date)})
    and not exists (select 1 from ${starts} where puzzle_id in ${puzzleIdsOn(date)})`;
}
