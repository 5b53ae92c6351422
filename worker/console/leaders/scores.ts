// The scores of one puzzle that a moderator looks at: those behind a ranking's entries, and the hidden ones.

import { type SQL, sql } from 'drizzle-orm';
import type { PageQuery } from '../../../shared/contract/fields.ts';
import type { Which } from '../../leaderboard/scores/stored.ts';
import { score, storedScores } from '../../leaderboard/scores/stored.ts';
import { pageOf, parseCursor } from '../../platform/cursor.ts';
import { select } from '../../platform/db/sql.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { MODERATOR, nameOf } from '../../players/identity/names.ts';
import { SCORE_ID } from '../moderation/scores.ts';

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
  id: SCORE_ID,
  playerId: score.player,
  moveCount: score.moveCount,
  timeMs: score.timeMs,
  moves: score.moves,
  path: score.path,
};

function scoresOf(which: Which): SQL {
  return storedScores(which, 'moveCount', 'timeMs', 'moves', 'path', 'hidden', 'createdAt');
}

const rankedScores = statement((p: Params<{ puzzle: string; by: string; players: string }>) =>
  select(
    FIELDS,
    sql`from (
        select *, row_number() over (partition by player order by moveCount, createdAt) as place
        from ${scoresOf({ puzzles: p.puzzle, players: sql`select value from json_each(${p.players})` })}
        where not hidden and (${p.by} = 'moves' or timeMs is not null))
      where place = 1`,
  ),
);

const hiddenAfter = statement(
  (p: Params<{ puzzle: string; moveCount: number; after: string; limit: number }>) =>
    select(
      { ...FIELDS, name: nameOf(score.player, MODERATOR) },
      sql`from ${scoresOf({ puzzles: p.puzzle })}
      where hidden and (moveCount, player || ${SCORE_ID}) > (${p.moveCount}, ${p.after})
      order by moveCount, player || ${SCORE_ID} limit ${p.limit}`,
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
  const [moveCount, after] = parseCursor(list, cursor, [0, '']);
  const rows = await db.all(hiddenAfter({ puzzle, moveCount, after, limit: limit + 1 }));
  return pageOf(list, rows, limit, (row) => [row.moveCount, row.playerId + row.id]);
}
