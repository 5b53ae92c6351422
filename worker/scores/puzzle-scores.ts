// The scores of one puzzle that a moderator looks at: those behind a ranking's entries, and the hidden ones.
import { type SQL, sql } from 'drizzle-orm';
import type { PageQuery } from '../../shared/contract/fields.ts';
import type { PlayerName } from '../../shared/contract/players.ts';
import { pageOf, parseCursor } from '../core/cursor.ts';
import { type Params, statement } from '../db/statement.ts';
import { MODERATOR, nameOf, nameUnlessErased } from '../players/index.ts';
import { isFrozen } from '../rankings/index.ts';
import type { Services } from '../services.ts';
import { pathOf } from './moderation.ts';
import { scores } from './tables.ts';

export interface PuzzleScore {
  id: string;
  playerId: string;
  moveCount: number;
  timeMs: number | null;
  moves: string;
  /** Equal for move lists that are the same once their loops are cut. */
  path: string;
}

const COLUMNS = sql`
  s.id, s.player_id as playerId, s.move_count as moveCount, s.time_ms as timeMs, s.moves, ${pathOf('s')} as path`;

/** Once thinning has begun, a score can no longer be hidden or restored, and the best one may be gone. */
function isKept(puzzle: SQL): SQL {
  return sql`s.puzzle_id = ${puzzle} and not ${isFrozen(puzzle)}`;
}

const rankedScores = statement(
  (p: Params<{ puzzle: string; by: string; players: string }>) => sql<PuzzleScore>`
    select ${COLUMNS} from json_each(${p.players}) asked cross join ${scores} s
    where s.player_id = asked.value and ${isKept(p.puzzle)} and s.moves_hash = (
      select moves_hash from ${scores} own
      where own.player_id = asked.value and own.puzzle_id = ${p.puzzle} and not own.hidden
        and (${p.by} = 'moves' or own.time_ms is not null)
      order by own.move_count, own.created_at limit 1)`,
);

const hiddenAfter = statement(
  (p: Params<{ puzzle: string; moveCount: number; id: string; limit: number }>) => sql<
    PuzzleScore & { name: string }
  >`
    select ${COLUMNS}, ${nameOf(sql`s.player_id`, MODERATOR)} as name from ${scores} s
    where ${isKept(p.puzzle)} and s.hidden and (s.move_count, s.id) > (${p.moveCount}, ${p.id})
    order by s.move_count, s.id limit ${p.limit}`,
);

/** Beside `min()`, SQLite takes `player_id` from the row that has the least value. */
const repeatedPaths = statement(
  (p: Params<{ puzzle: string; paths: string }>) => sql<{ path: string; id: string; name: string | null }>`
    select path, earliest.player_id as id, ${nameUnlessErased(sql`earliest.player_id`, MODERATOR)} as name from (
      select ${pathOf('s')} as path, s.player_id, min(s.created_at) from ${scores} s
      where s.puzzle_id = ${p.puzzle} and path in (select value from json_each(${p.paths}))
      group by path having count(distinct player_id) > 1) earliest`,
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

/**
 * Those of `paths` that more than one player has sent, each with its first sender, or null if they are erased.
 * It reads the puzzle's scores once.
 */
export async function findRepeated(
  { db }: Services,
  puzzle: string,
  paths: string[],
): Promise<Map<string, PlayerName | null>> {
  if (paths.length === 0) return new Map();
  const rows = await db.all(repeatedPaths({ puzzle, paths: JSON.stringify(paths) }));
  return new Map(rows.map(({ path, id, name }) => [path, name === null ? null : { id, name }]));
}
