// How a puzzle that is long over gives up its scores and starts, and keeps one short row for each player.

import type { SQLWrapper } from 'drizzle-orm';
import { eq, not, type SQL, sql } from 'drizzle-orm';
import { commas, insertSelect, valueIn } from '../../platform/db/sql.ts';
import { build, type Params, type Query, statement } from '../../platform/db/statement.ts';
import { puzzleIdsOn } from '../../puzzles/daily/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { isFrozen } from '../rankings/thinning.ts';
import { hasPlays } from './queries.ts';
import { insertHistory } from './results.ts';
import { historyPuzzles, scores, starts } from './tables.ts';

/** `limit` is the most rows that a statement changes. */
type Step = { date: string; limit: number };

/** A puzzle's scores stay until its rankings are frozen, since a rebuild could still need them. */
function frozenPuzzles(p: Params<Step>): SQL {
  return valueIn(puzzles.id, eq(puzzles.date, p.date), isFrozen(puzzles.id));
}

/** Whether a score agrees in `columns` with one of those that this step takes. */
function nextScores(p: Params<Step>, ...columns: SQLWrapper[]): SQL {
  return sql`(${commas(columns)}) in (
    select ${commas(columns)} from ${scores} where ${scores.puzzleId} in ${frozenPuzzles(p)}
    order by ${scores.puzzleId}, ${scores.movesHash}, ${scores.playerId} limit ${p.limit})`;
}

const numberPuzzles = statement((p: Params<Step>) =>
  insertSelect(
    historyPuzzles,
    { puzzleId: puzzles.id },
    sql`from ${puzzles} where ${puzzles.id} in ${frozenPuzzles(p)} on conflict do nothing`,
  ),
);

/** A player's row is written before the first of their scores goes, so it is made from all of them. */
const keepResults = statement((p: Params<Step>) =>
  insertHistory(nextScores(p, scores.playerId, scores.puzzleId)),
);

const deleteScores = statement((p: Params<Step>) =>
  build.delete(scores).where(nextScores(p, scores.playerId, scores.puzzleId, scores.movesHash)),
);

const deleteStarts = statement((p: Params<Step>) => {
  const key = commas([starts.puzzleId, starts.playerId]);
  return build.delete(starts).where(sql`(${key}) in (
    select ${key} from ${starts} where ${starts.puzzleId} in ${frozenPuzzles(p)} limit ${p.limit})`);
});

/** One step. Beside a number for each puzzle, it writes 4 × `limit` rows at most, index entries included. */
export function thinScores(step: Step): Query[] {
  return [numberPuzzles(step), keepResults(step), deleteScores(step), deleteStarts(step)];
}

/** Whether `thinScores` has nothing left to do. */
export function areScoresThinned(date: SQL): SQL {
  return not(hasPlays(puzzleIdsOn(date)));
}
