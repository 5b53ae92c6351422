import { type SQL, sql } from 'drizzle-orm';
import { scores, starts } from './tables.ts';

/**
 * Selects a row for each player who started or solved one of the puzzles whose ids `puzzleIds` selects:
 * `puzzle_id`, `player_id`, and the `move_count` and `time_ms` of their result, which are null if they have none.
 * A thinned puzzle has no rows.
 */
export function playsOf(puzzleIds: SQL): SQL {
  return sql`(
    select puzzle_id, player_id, min(move_count) as move_count, max(time_ms) as time_ms from (
      select puzzle_id, player_id, null as move_count, null as time_ms from ${starts} where puzzle_id in ${puzzleIds}
      union all
      select puzzle_id, player_id, iif(hidden, null, move_count), iif(hidden, null, time_ms) from ${scores}
      where puzzle_id in ${puzzleIds})
    group by puzzle_id, player_id)`;
}
