// Rankings seen from afar: the spread of one, and the heads of many.
import { sql } from 'drizzle-orm';
import type { Entry } from '../../shared/contract/rankings.ts';
import type { Database } from '../db/database.ts';
import { type Params, statement } from '../db/statement.ts';
import { players } from '../players/index.ts';
import { type Ranking, rankingId, resultOf } from './ranking.ts';
import { counts, entries, SHIFT } from './tables.ts';

const LEADERS = 3;

/** The size of each tie among the keys of the first coarse bucket, which bounds the rows read. */
export const lowestTies = statement(
  (p: Params<{ ranking: string }>) => sql<{ key: number; n: number }>`
    select bucket as key, n from ${counts}
    where ranking = ${p.ranking} and level = 1 and bucket < ${1 << SHIFT} and n > 0 order by bucket`,
);

const heads = statement(
  (p: Params<{ rankings: string }>) => sql<{ total: number; leaders: string }>`
    select (select coalesce(sum(n), 0) from ${counts} where ranking = asked.value and level = 0) as total, (
      select json_group_array(json_array(id, name, key)) from (
        select id, name, e.key from ${entries} e cross join ${players} on id = e.player_id
        where e.ranking = asked.value order by e.key, e.since, e.player_id limit ${LEADERS})) as leaders
    from json_each(${p.rankings}) asked`,
);

/** The size and the first entries of each ranking, in one query. */
export async function readHeads(
  db: Database,
  rankings: Ranking[],
): Promise<{ total: number; leaders: Entry[] }[]> {
  const rows = await db.all(heads({ rankings: JSON.stringify(rankings.map(rankingId)) }));
  return rankings.map((ranking, at) => {
    const leaders: [id: string, name: string, key: number][] = JSON.parse(rows[at]?.leaders ?? '[]');
    return {
      total: rows[at]?.total ?? 0,
      leaders: leaders.map(([id, name, key]) => ({
        rank: 1 + leaders.findIndex((leader) => leader[2] === key),
        player: { id, name },
        ...resultOf(ranking, key),
      })),
    };
  });
}
