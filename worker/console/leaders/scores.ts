// The scores of one puzzle that a moderator looks at: those behind a ranking's entries, and the hidden ones.

import { type SQL, sql } from 'drizzle-orm';
import type { PageQuery } from '../../../shared/contract/fields.ts';
import { isFrozen } from '../../leaderboard/rankings/thinning.ts';
import { IS_VISIBLE } from '../../leaderboard/scores/results.ts';
import { scores } from '../../leaderboard/scores/tables.ts';
import { pageOf, parseCursor } from '../../platform/cursor.ts';
import { select } from '../../platform/db/sql.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { MODERATOR, nameOf } from '../../players/identity/names.ts';
import { pathOf } from '../moderation/repeats.ts';

export interface PuzzleScore {
  id: string;
  playerId: string;
  moveCount: number;
  timeMs: number | null;
  moves: string;
  /** Equal for move lists that are the same once their loops are cut. */
  path: string;
}

const FIELDS = {
  id: scores.id,
  playerId: scores.playerId,
  moveCount: scores.moveCount,
  timeMs: scores.timeMs,
  moves: scores.moves,
  path: pathOf(scores),
};

/** Once thinning has begun, a score can no longer be hidden or restored, and the best one may be gone. */
function isKept(puzzle: SQL): SQL {
  return sql`${scores.puzzleId} = ${puzzle} and not ${isFrozen(puzzle)}`;
}

const rankedScores = statement((p: Params<{ puzzle: string; by: string; players: string }>) => {
  const isOfPlayer = sql`${scores.playerId} = asked.value and ${isKept(p.puzzle)}`;
  return select(
    FIELDS,
    sql`from json_each(${p.players}) asked cross join ${scores}
      where ${isOfPlayer} and ${scores.movesHash} = (
        select ${scores.movesHash} from ${scores}
        where ${isOfPlayer} and ${IS_VISIBLE} and (${p.by} = 'moves' or ${scores.timeMs} is not null)
        order by ${scores.moveCount}, ${scores.createdAt} limit 1)`,
  );
});

const hiddenAfter = statement((p: Params<{ puzzle: string; moveCount: number; id: string; limit: number }>) =>
  select(
    { ...FIELDS, name: nameOf(scores.playerId, MODERATOR) },
    sql`from ${scores}
      where ${isKept(p.puzzle)} and ${scores.hidden} and (${scores.moveCount}, ${scores.id}) > (${p.moveCount}, ${p.id})
      order by ${scores.moveCount}, ${scores.id} limit ${p.limit}`,
  ),
);

/** For each of the players, the score that gives them their place in a puzzle's ranking. */
export function readRankedScores(
  { db }: Services,
  puzzle: string,
  by: 'moves' | 'time',
  players: string[],
): Promise<PuzzleScore[]> {
  return db.all(rankedScores({ puzzle, by, players: JSON.stringify(players) }));
}

/** A puzzle's hidden scores, shortest first. It reads that puzzle's scores. */
export async function readHidden(
  { db }: Services,
  puzzle: string,
  { limit, cursor }: PageQuery,
): Promise<{ items: (PuzzleScore & { name: string })[]; next: string | null }> {
  const list = `hidden:${puzzle}`;
  const [moveCount, id] = parseCursor(list, cursor, [0, '']);
  const rows = await db.all(hiddenAfter({ puzzle, moveCount, id, limit: limit + 1 }));
  return pageOf(list, rows, limit, (row) => [row.moveCount, row.id]);
}
