import { and, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { isActiveIn } from '../admission/index.ts';
import { build, type Params, statement } from '../db/statement.ts';
import { mergeStatements } from '../players/index.ts';
import { isPuzzleSince, puzzleFacts } from '../puzzles/index.ts';
import { finishes } from './tables.ts';

type Attempt = { player: string; puzzle: string };

export const insertFinish = statement(
  (p: Params<Attempt & { edition: string; moveCount: number; now: number; until: number }>) => sql`
    insert into ${finishes} (player_id, puzzle_id, move_count, created_at)
    select ${p.player}, ${p.puzzle}, ${p.moveCount}, ${p.now} where ${p.now} < ${p.until} and ${isActiveIn(p.player, p.edition)}
    on conflict do nothing`,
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
export const moveFinishes = mergeStatements(
  ({ from, into, since }) => sql`
    update or replace ${finishes} as moved set player_id = ${into}, (move_count, created_at) = (
      select move_count, created_at from ${finishes}
      where player_id in (${from}, ${into}) and puzzle_id = moved.puzzle_id order by created_at limit 1)
    where player_id = ${from} and ${isPuzzleSince(sql`puzzle_id`, since)}`,
);

export function hasFinish(player: SQL, puzzle: SQLWrapper): SQL {
  return sql`exists (select 1 from ${finishes} where player_id = ${player} and puzzle_id = ${puzzle})`;
}

/** Selects the `date` of each puzzle that the player has finished in an edition. */
export function finishDatesOf(player: SQL, edition: SQL): SQL {
  return sql`(select date from ${finishes} cross join ${puzzleFacts} using (puzzle_id)
    where player_id = ${player} and +edition = ${edition})`;
}
