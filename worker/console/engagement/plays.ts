import type { SQL, SQLWrapper } from 'drizzle-orm';
import { sql } from 'drizzle-orm';
import { scores, starts } from '../../leaderboard/scores/tables.ts';

/**
 * Selects a row for each player who started or solved one of the puzzles whose ids `puzzleIds` selects:
 * `puzzle`, `player`, and the `moveCount` and `timeMs` of their result, which are null if they have none.
 */
export function playsOf(puzzleIds: SQL): SQL {
  const ifVisible = (column: SQLWrapper): SQL => sql`iif(${scores.hidden}, null, ${column})`;
  return sql`(
    select puzzle, player, min(moveCount) as moveCount, max(timeMs) as timeMs from (
      select ${starts.puzzleId} as puzzle, ${starts.playerId} as player, null as moveCount, null as timeMs
      from ${starts} where ${starts.puzzleId} in ${puzzleIds}
      union all
      select ${scores.puzzleId}, ${scores.playerId}, ${ifVisible(scores.moveCount)}, ${ifVisible(scores.timeMs)}
      from ${scores} where ${scores.puzzleId} in ${puzzleIds})
    group by puzzle, player)`;
}
