import { and, eq, sql } from 'drizzle-orm';
import type { PlayerScores, Repeats, StoredScore } from '../../shared/contract/admin.ts';
import type { PageQuery } from '../../shared/contract/fields.ts';
import { iso } from '../core/calendar.ts';
import { Refusal } from '../core/refusal.ts';
import type { Services } from '../core/services.ts';
import { build, type Params, statement } from '../db/statement.ts';
import { forgetReplies } from '../http/cache.ts';
import { pageOf, parseCursor } from '../http/cursor.ts';
import { noSuchPlayer, playerById, players, presentPlayer } from '../players/index.ts';
import { rerank } from './credit.ts';
import { scores } from './tables.ts';

const PLAYERS_NAMED = 10;

type ScoreRow = Omit<StoredScore, 'hidden' | 'repeated' | 'createdAt'> &
  Record<'hidden' | 'repeated' | 'createdAt', number> & { hash: string };

const scoresBefore = statement(
  (p: Params<{ player: string; puzzle: string; hash: string; limit: number }>) => sql<ScoreRow>`
    select id, puzzle_id as puzzleId, moves_hash as hash, move_count as moveCount, time_ms as timeMs, moves, hidden,
      created_at as createdAt, exists (
        select 1 from ${scores} other
        where other.puzzle_id = s.puzzle_id and other.moves_hash = s.moves_hash and other.player_id <> s.player_id
      ) as repeated
    from ${scores} s where player_id = ${p.player} and (puzzle_id, moves_hash) < (${p.puzzle}, ${p.hash})
    order by puzzle_id desc, moves_hash desc limit ${p.limit}`,
);

const updateHidden = statement((p: Params<{ player: string; id: string; hidden: number }>) =>
  build
    .update(scores)
    .set({ hidden: p.hidden })
    .where(and(eq(scores.playerId, p.player), eq(scores.id, p.id)))
    .returning({ id: scores.id }),
);

const repeatsAfter = statement((p: Params<{ puzzle: string; hash: string; limit: number }>) => {
  const same = sql`s.puzzle_id = ${p.puzzle} and s.moves_hash = list.hash`;
  return sql<{ hash: string; total: number; moveCount: number; players: string }>`
      select hash, total, (select move_count from ${scores} s where ${same}) as moveCount, (
        select json_group_array(json_object('id', id, 'name', name)) from (
          select who.id, name from ${scores} s cross join ${players} who on who.id = player_id
          where ${same} order by s.created_at limit ${PLAYERS_NAMED})) as players
      from (
        select moves_hash as hash, count(*) as total from ${scores}
        where puzzle_id = ${p.puzzle} and moves_hash > ${p.hash}
        group by moves_hash having total > 1 order by moves_hash limit ${p.limit}) list`;
});

/** Every stored score of a player, hidden ones too, newest puzzle first. */
export async function listScores(
  { db }: Services,
  player: string,
  { limit, cursor }: PageQuery,
): Promise<PlayerScores> {
  const list = `scores:${player}`;
  const [puzzle, hash] = parseCursor(list, cursor, ['~', '']);
  const [[who], rows] = await db.batch([
    playerById({ id: player }),
    scoresBefore({ player, puzzle, hash, limit: limit + 1 }),
  ]);
  if (!who) throw noSuchPlayer();
  const { items, next } = pageOf(list, rows, limit, (row) => [row.puzzleId, row.hash]);
  const present = ({ hash: _, hidden, repeated, createdAt, ...score }: ScoreRow): StoredScore => ({
    ...score,
    hidden: hidden === 1,
    repeated: repeated === 1,
    createdAt: iso(createdAt),
  });
  return { player: presentPlayer(who), scores: items.map(present), next };
}

export async function setHidden(
  { db, runtime }: Services,
  player: string,
  id: string,
  hidden: boolean,
): Promise<void> {
  const [changed] = await db.batch([
    updateHidden({ player, id, hidden: Number(hidden) }),
    ...rerank({ player }),
  ]);
  if (changed.length === 0) throw new Refusal('not_found', 'This player has no score with this id.');
  forgetReplies(runtime);
}

/** The move lists that more than one player has sent for a puzzle. It reads that puzzle's scores. */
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
