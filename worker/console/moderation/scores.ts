// A player's stored scores, and hiding one.

import type { SQL } from 'drizzle-orm';
import { and, eq, lte, ne, not, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import type { ReaderScores } from '../../../shared/contract/editions.ts';
import type { PageQuery } from '../../../shared/contract/fields.ts';
import type { Difficulty } from '../../../shared/engine/difficulty.ts';
import { isSealed } from '../../leaderboard/contests/entrants.ts';
import { isFrozen } from '../../leaderboard/rankings/thinning.ts';
import { rebuildRankings } from '../../leaderboard/scores/credit.ts';
import { scores } from '../../leaderboard/scores/tables.ts';
import { iso } from '../../platform/calendar.ts';
import { pageOf, parseCursor } from '../../platform/cursor.ts';
import { existsIn, flag, select } from '../../platform/db/sql.ts';
import type { Params } from '../../platform/db/statement.ts';
import { build, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import type { Authority } from '../../players/identity/authority.ts';
import { outranked } from '../../players/identity/authority.ts';
import { placeOfPuzzle } from '../../puzzles/daily/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { pathOf } from './repeats.ts';

/** `edition` is a scope's reach. */
type Reach = { player: string; edition: string | null };
type ScoreId = Reach & { id: string };

function isInReach(p: Params<Reach>): SQL {
  return sql`${puzzles.id} = ${scores.puzzleId} and +${puzzles.edition} = coalesce(${p.edition}, ${puzzles.edition})`;
}

/**
 * No index holds the paths, so comparing them reads all of a puzzle's scores. Only the newest day of a page
 * does that. An older score is looked up in the index of move lists, with its own loops and without.
 */
const scoresBefore = statement((p: Params<Reach & { puzzle: string; hash: string; limit: number }>) => {
  const { id, playerId, puzzleId, movesHash, moveCount, timeMs } = scores;
  const another = alias(scores, 'another');
  const isSentByAnother = (same: SQL): SQL =>
    existsIn(another, eq(another.puzzleId, puzzleId), same, ne(another.playerId, playerId));
  const newestFirst = sql`order by date desc, puzzle desc, hash desc`;
  return select(
    {
      id,
      puzzleId,
      edition: sql<string | null>`nullif(edition, '')`,
      date: sql<string>`date`,
      difficulty: sql<Difficulty>`difficulty`,
      hash: movesHash,
      moveCount,
      timeMs,
      moves: sql<string>`iif(${isSealed(puzzleId)}, '', ${scores.moves})`,
      hidden: flag(scores.hidden),
      createdAt: sql`${scores.createdAt}`.mapWith(iso),
      repeated: flag(sql`iif(date = (select max(date) from page),
        ${isSentByAnother(eq(pathOf(another), pathOf(scores)))},
        ${isSentByAnother(sql`${another.movesHash} in (${movesHash}, ${scores.pathHash})`)})`),
    },
    sql`from page cross join ${scores} on ${playerId} = ${p.player} and ${puzzleId} = puzzle and ${movesHash} = page.hash
      ${newestFirst}`,
    sql`with page as materialized (
      select ${puzzleId} as puzzle, ${movesHash} as hash, ${puzzles.edition} as edition, ${puzzles.date} as date,
        ${puzzles.difficulty} as difficulty
      from ${scores} cross join ${puzzles} on ${isInReach(p)}
      where ${playerId} = ${p.player} and (${puzzles.date}, ${puzzleId}, ${movesHash}) < (${placeOfPuzzle(p.puzzle)}, ${p.hash})
      ${newestFirst} limit ${p.limit})`,
  );
});

/** A score whose puzzle is being thinned counts as gone: the player's result may be in the history already. */
function hasId(p: Params<ScoreId>): SQL | undefined {
  const { playerId, id, puzzleId } = scores;
  return and(eq(playerId, p.player), eq(id, p.id), not(isFrozen(puzzleId)), existsIn(puzzles, isInReach(p)));
}

const selectHidden = statement((p: Params<ScoreId>) =>
  build.select({ hidden: scores.hidden }).from(scores).where(hasId(p)),
);

const updateHidden = statement((p: Params<ScoreId & { hidden: number; by: Authority }>) =>
  build
    .update(scores)
    .set({ hidden: p.hidden })
    .where(and(hasId(p), lte(scores.hidden, p.by))),
);

/** A player's stored scores, hidden ones too, newest puzzle first. An open contest's come without their moves. */
export async function readScores(
  services: Services,
  reach: Reach,
  { limit, cursor }: PageQuery,
): Promise<Omit<ReaderScores, 'player'>> {
  const list = `scores:${reach.player}`;
  const [puzzle, hash] = parseCursor(list, cursor, ['', '']);
  const rows = await services.db.all(scoresBefore({ ...reach, puzzle, hash, limit: limit + 1 }));
  const { items, next } = pageOf(list, rows, limit, (row) => [row.puzzleId, row.hash]);
  return { scores: items.map(({ hash: _, ...score }) => score), next };
}

export async function setHidden(
  { db }: Services,
  which: ScoreId,
  hidden: boolean,
  by: Authority,
): Promise<void> {
  const score = await db.first(selectHidden(which));
  if (!score)
    throw new Refusal('not_found', 'This player has no score with this id, or it is no longer kept.');
  if (hidden ? score.hidden >= by : !score.hidden) return;
  const [[stored]] = await db.write(
    [updateHidden({ ...which, hidden: hidden ? by : 0, by }), ...rebuildRankings(which)],
    [selectHidden(which)],
  );
  if (!hidden && stored?.hidden) throw outranked('hidden this score');
}
