import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { finishes } from './tables.ts';

/** Whether the player had finished the puzzle unranked before `instant`. */
export function hasFinishBefore(player: SQLWrapper, puzzle: SQLWrapper, instant: SQLWrapper): SQL {
  return sql`exists (
    select 1 from ${finishes} finish
    where finish.player_id = ${player} and finish.puzzle_id = ${puzzle} and finish.created_at < ${instant})`;
}
