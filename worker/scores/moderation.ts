import { type SQL, sql } from 'drizzle-orm';
import type { PlayerScores, Repeats, StoredScore } from '../../shared/contract/admin.ts';
import type { PageQuery } from '../../shared/contract/fields.ts';
import { iso } from '../core/calendar.ts';
import { pageOf, parseCursor } from '../core/cursor.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import {
  type Authority,
  EDITOR,
  MODERATOR,
  nameOf,
  noSuchPlayer,
  OPERATOR,
  outranked,
  playerById,
  presentPlayer,
} from '../players/index.ts';
import { placeOfPuzzle, puzzleFacts } from '../puzzles/index.ts';
import { isFrozen, isSealed } from '../rankings/index.ts';
import type { Services } from '../services.ts';
import { rebuildRankings } from './credit.ts';
import { scores } from './tables.ts';

const PLAYERS_NAMED = 10;

type ScoreRow = Omit<StoredScore, 'hidden' | 'repeated' | 'createdAt'> &
  Record<'hidden' | 'repeated' | 'createdAt', number> & { hash: string };

type RepeatRow = { hash: string; total: number; moveCount: number; players: string };

/** The operator reaches every edition, for which `edition` is null. An editor reaches their own. */
type Reach = { player: string; edition: string | null };

/** The digest of a score's moves with their loops cut. A score that 1.0.0 stored has only that of all its moves. */
export function pathOf(alias: string): SQL {
  return sql.raw(`coalesce(${alias}.path_hash, ${alias}.moves_hash)`);
}

/**
 * No index holds the paths, so comparing them reads all of a puzzle's scores. Only the newest day of a page
 * does that. An older score is looked up in the index of move lists, with its own loops and without.
 */
const scoresBefore = statement((p: Params<Reach & { puzzle: string; hash: string; limit: number }>) => {
  const newestFirst = sql`order by date desc, puzzle_id desc, moves_hash desc`;
  const isSentByAnother = (same: SQL): SQL => sql`exists (
    select 1 from ${scores} other where other.puzzle_id = s.puzzle_id and ${same} and other.player_id <> s.player_id)`;
  return sql<ScoreRow>`
    with page as materialized (
      select player_id, puzzle_id, moves_hash, edition, date, difficulty from ${scores} cross join ${puzzleFacts} using (puzzle_id)
      where player_id = ${p.player} and +edition = coalesce(${p.edition}, edition)
        and (date, puzzle_id, moves_hash) < (${placeOfPuzzle(p.puzzle)}, ${p.hash})
      ${newestFirst} limit ${p.limit})
    select id, puzzle_id as puzzleId, nullif(edition, '') as edition, date, difficulty, moves_hash as hash,
      move_count as moveCount, time_ms as timeMs,
      iif(${isSealed(sql`s.puzzle_id`)}, '', moves) as moves, hidden, created_at as createdAt,
      iif(date = (select max(date) from page),
        ${isSentByAnother(sql`${pathOf('other')} = ${pathOf('s')}`)},
        ${isSentByAnother(sql`other.moves_hash in (s.moves_hash, s.path_hash)`)}) as repeated
    from page cross join ${scores} s using (player_id, puzzle_id, moves_hash) ${newestFirst}`;
});

type ScoreId = Reach & { id: string };

/** A score whose puzzle is being thinned counts as gone: the player's result may be in the history already. */
function scoreWithId(p: Params<ScoreId>): SQL {
  return sql`player_id = ${p.player} and id = ${p.id} and not ${isFrozen(sql`puzzle_id`)} and exists (
    select 1 from ${puzzleFacts} facts where facts.puzzle_id = scores.puzzle_id and +edition = coalesce(${p.edition}, edition))`;
}

const selectHidden = statement(
  (p: Params<ScoreId>) => sql<{ hidden: number }>`select hidden from ${scores} where ${scoreWithId(p)}`,
);

const updateHidden = statement(
  (p: Params<ScoreId & { hidden: number; by: Authority }>) =>
    sql`update ${scores} set hidden = ${p.hidden} where ${scoreWithId(p)} and hidden <= ${p.by}`,
);

/** A player who sent a list twice, with different loops, counts once. */
const repeatsAfter = statement(
  (p: Params<{ puzzle: string; hash: string; limit: number }>) => sql<RepeatRow>`
    select hash, count(*) as total, min(move_count) as moveCount,
      json_group_array(json_object('id', player_id, 'name', ${nameOf(sql`player_id`, MODERATOR)}))
        filter (where place <= ${PLAYERS_NAMED}) as players
    from (
      select *, row_number() over (partition by hash order by sent_at, player_id) as place from (
        select ${pathOf('s')} as hash, player_id, min(move_count) as move_count, min(created_at) as sent_at
        from ${scores} s where puzzle_id = ${p.puzzle} and hash > ${p.hash} group by hash, player_id)
      order by hash, place)
    group by hash having total > 1 order by hash limit ${p.limit}`,
);

/** A player's stored scores, hidden ones too, newest puzzle first. An open contest's come without their moves. */
export async function readScores(
  services: Services,
  reach: Reach,
  { limit, cursor }: PageQuery,
): Promise<Omit<PlayerScores, 'player'>> {
  const list = `scores:${reach.player}`;
  const [puzzle, hash] = parseCursor(list, cursor, ['', '']);
  const rows = await services.db.all(scoresBefore({ ...reach, puzzle, hash, limit: limit + 1 }));
  const { items, next } = pageOf(list, rows, limit, (row) => [row.puzzleId, row.hash]);
  const present = ({ hash: _, hidden, repeated, createdAt, ...score }: ScoreRow): StoredScore => ({
    ...score,
    hidden: hidden > 0,
    repeated: repeated === 1,
    createdAt: iso(createdAt),
  });
  return { scores: items.map(present), next };
}

export async function listScores(services: Services, player: string, page: PageQuery): Promise<PlayerScores> {
  const who = await services.db.first(playerById({ id: player }));
  if (!who) throw noSuchPlayer();
  return { player: presentPlayer(who), ...(await readScores(services, { player, edition: null }, page)) };
}

export async function setHidden(services: Services, which: ScoreId, hidden: boolean): Promise<void> {
  const { db } = services;
  const score = await db.first(selectHidden(which));
  if (!score)
    throw new Refusal('not_found', 'This player has no score with this id, or it is no longer kept.');
  const by = which.edition === null ? OPERATOR : EDITOR;
  if (hidden ? score.hidden >= by : !score.hidden) return;
  const [[stored]] = await db.write(
    [updateHidden({ ...which, hidden: hidden ? by : 0, by }), ...rebuildRankings(which)],
    [selectHidden(which)],
  );
  if (!hidden && stored?.hidden) throw outranked('hidden this score');
}

/** The move lists that more than one player has sent for a puzzle, loops aside. It reads that puzzle's scores. */
export async function listRepeats(
  { db }: Services,
  puzzle: string,
  { limit, cursor }: PageQuery,
): Promise<Repeats> {
  const list = `repeats:${puzzle}`;
  const [hash] = parseCursor(list, cursor, ['']);
  const rows = await db.all(repeatsAfter({ puzzle, hash, limit: limit + 1 }));
  const { items, next } = pageOf(list, rows, limit, (row) => [row.hash]);
  return {
    repeats: items.map(({ moveCount, total, players }) => ({
      moveCount,
      total,
      players: JSON.parse(players),
    })),
    next,
  };
}
