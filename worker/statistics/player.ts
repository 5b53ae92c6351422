import { sql } from 'drizzle-orm';
import type { PageQuery } from '../../shared/contract/fields.ts';
import type { PlayerStats } from '../../shared/contract/statistics.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { today } from '../core/calendar.ts';
import type { Services } from '../core/services.ts';
import { type Params, statement } from '../db/statement.ts';
import { pageOf, parseCursor } from '../http/cursor.ts';
import { noSuchPlayer, playerById } from '../players/index.ts';
import { racesOfPlayer } from '../races/index.ts';
import { scores } from '../scores/index.ts';
import { streaksOf } from './streaks.ts';

const LATEST_RACES = 5;

// A puzzle's id is its date and its difficulty. Reading them from it spares a row for each score.
const DATE = sql`substr(puzzle_id, 1, 10)`;
const DIFFICULTY = sql`substr(puzzle_id, 12)`;

/** One pass over the player's scores. Keeping these totals up to date would cost writes, which are dearer. */
const totals = statement((p: Params<{ player: string }>) => {
  const bests = DIFFICULTIES.map(
    (level) => sql`${level}, json_object(
      'moveCount', min(move_count) filter (where ${DIFFICULTY} = ${level}),
      'timeMs', min(time_ms) filter (where ${DIFFICULTY} = ${level}))`,
  );
  return sql<{ solved: number; dates: string | null; bests: string }>`
    select count(distinct puzzle_id) as solved, group_concat(distinct ${DATE}) as dates,
      json_object(${sql.join(bests, sql`, `)}) as bests
    from ${scores} where player_id = ${p.player} and not hidden`;
});

const historyBefore = statement(
  (p: Params<{ player: string; puzzle: string; limit: number }>) => sql<PlayerStats['history'][number]>`
    select puzzle_id as puzzleId, ${DATE} as date, ${DIFFICULTY} as difficulty,
      min(move_count) as moveCount, max(time_ms) as timeMs, max(points) as points
    from ${scores} where player_id = ${p.player} and puzzle_id < ${p.puzzle} and not hidden
    group by puzzle_id order by puzzle_id desc limit ${p.limit}`,
);

export async function readPlayerStats(
  services: Services,
  player: string,
  { limit, cursor }: PageQuery,
): Promise<PlayerStats> {
  const list = `history:${player}`;
  const [puzzle] = parseCursor(list, cursor, ['~']);
  const [[who], [sums], rows, races] = await services.db.batch([
    playerById({ id: player }),
    totals({ player }),
    historyBefore({ player, puzzle, limit: limit + 1 }),
    racesOfPlayer({ player, after: '', limit: LATEST_RACES }),
  ]);
  if (who?.status !== 'active' || !sums) throw noSuchPlayer();
  const { items: history, next } = pageOf(list, rows, limit, (row) => [row.puzzleId]);
  return {
    id: who.id,
    name: who.name,
    solved: sums.solved,
    ...streaksOf(sums.dates?.split(',') ?? [], today(services).date),
    bests: JSON.parse(sums.bests),
    history,
    next,
    races,
  };
}
