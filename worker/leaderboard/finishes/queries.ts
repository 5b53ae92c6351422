import { and, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { existsIn, insertSelect, updateOrReplace } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import { isActiveIn } from '../../players/admission/queries.ts';
import { isInStep, mergeStatements } from '../../players/identity/merge.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { finishes } from './tables.ts';

type Attempt = { player: string; puzzle: string };

export const insertFinish = statement(
  (p: Params<Attempt & { edition: string; moveCount: number; now: number; until: number }>) =>
    insertSelect(
      finishes,
      { playerId: p.player, puzzleId: p.puzzle, moveCount: p.moveCount, createdAt: p.now },
      sql`where ${p.now} < ${p.until} and ${isActiveIn(p.player, p.edition)} on conflict do nothing`,
    ),
);

export const selectFinish = statement((p: Params<Attempt>) =>
  build
    .select({ puzzleId: finishes.puzzleId, moveCount: finishes.moveCount, createdAt: finishes.createdAt })
    .from(finishes)
    .where(and(eq(finishes.playerId, p.player), eq(finishes.puzzleId, p.puzzle))),
);

export const deleteFinishes = statement((p: Params<{ player: string }>) =>
  build.delete(finishes).where(eq(finishes.playerId, p.player)),
);

/** Of two finishes of one puzzle, the earlier stands. */
export const moveFinishes = mergeStatements(({ from, into }) => {
  const either = alias(finishes, 'either');
  const first = (column: SQLWrapper): SQL => sql`(
    select ${column} from ${finishes} ${either}
    where ${either.playerId} in (${from}, ${into}) and ${either.puzzleId} = ${finishes.puzzleId}
    order by ${either.createdAt} limit 1)`;
  const moved = { playerId: into, moveCount: first(either.moveCount), createdAt: first(either.createdAt) };
  return updateOrReplace(
    finishes,
    moved,
    isInStep(finishes.playerId, from, [finishes.playerId, finishes.puzzleId]),
  );
});

export function hasFinish(player: SQL, puzzle: SQLWrapper): SQL {
  return existsIn(finishes, eq(finishes.playerId, player), sql`${finishes.puzzleId} in (${puzzle})`);
}

/** Selects the `date` of each puzzle that the player has finished in an edition. */
export function finishDatesOf(player: SQL, edition: SQL): SQL {
  return sql`(
    select ${puzzles.date} as date from ${finishes} cross join ${puzzles} on ${puzzles.id} = ${finishes.puzzleId}
    where ${finishes.playerId} = ${player} and +${puzzles.edition} = ${edition})`;
}
