// Rankings seen from afar: the spread of one, and the heads of many.
import { sql } from 'drizzle-orm';
import type { Entry } from '../../shared/contract/rankings.ts';
import type { Database } from '../db/database.ts';
import { type Params, statement } from '../db/statement.ts';
import { nameOf, STRANGER, type Viewer } from '../players/index.ts';
import { type Ranking, rankingId } from './ranking.ts';
import { type Standing, standingOfPlayer } from './reads.ts';
import { openSnapshot, rankLeaders, selectSnapshots } from './snapshots.ts';
import { counts, entries, SHIFT } from './tables.ts';

const LOWEST_KEYS = 1 << SHIFT;

interface Spread {
  /** How many players have each of the lowest move counts. */
  ties: { key: number; n: number }[];
  standing: Standing;
  thinned?: true;
}

/** Only the keys of the first coarse bucket, which bounds the rows read. */
const lowestTies = statement(
  (p: Params<{ ranking: string }>) => sql<Spread['ties'][number]>`
    select bucket as key, n from ${counts}
    where ranking = ${p.ranking} and level = 1 and bucket < ${LOWEST_KEYS} and n > 0 order by bucket`,
);

/** The last tie of a snapshot that was cut short may be incomplete, so it is left out. */
function spreadOfLeaders({ entries, total }: { entries: Entry[]; total: number }, player: string): Spread {
  const cutAt = entries.length < total ? entries.at(-1)?.moveCount : undefined;
  const whole = entries.filter(({ moveCount }) => moveCount !== cutAt);
  const ties = [...Map.groupBy(whole, ({ moveCount = 0 }) => moveCount)].map(([key, { length: n }]) => ({
    key,
    n,
  }));
  const own = whole.find((entry) => entry.player.id === player);
  const tie = ties.find(({ key }) => key === own?.moveCount);
  const tied = whole.filter(({ rank }) => rank === own?.rank).length;
  return {
    ties: ties.filter(({ key }) => key < LOWEST_KEYS),
    standing: { key: tie?.key ?? null, better: (own?.rank ?? 1) - 1, tied, total },
    thinned: true,
  };
}

/** How the players of a ranking by moves are spread, and where one of them stands. */
export async function readSpread(db: Database, ranking: Ranking, player: string): Promise<Spread> {
  const id = rankingId(ranking);
  const [ties, [standing], [snapshot]] = await db.batch([
    lowestTies({ ranking: id }),
    standingOfPlayer({ ranking: id, player }),
    selectSnapshots([ranking], STRANGER),
  ]);
  if (snapshot) return spreadOfLeaders(openSnapshot(ranking, snapshot), player);
  return { ties, standing: standing as Standing };
}

const heads = statement(
  (p: Params<{ rankings: string; limit: number; viewer: Viewer }>) => sql<{ total: number; leaders: string }>`
    select (select coalesce(sum(n), 0) from ${counts} where ranking = asked.value and level = 0) as total, (
      select json_group_array(json_array(player_id, ${nameOf(sql`player_id`, p.viewer)}, key, since)) from (
        select player_id, e.key, e.since from ${entries} e
        where e.ranking = asked.value order by e.key, e.since, e.player_id limit ${p.limit})) as leaders
    from json_each(${p.rankings}) asked`,
);

/** The size and the first `limit` entries of each ranking. */
export async function readHeads(
  db: Database,
  rankings: Ranking[],
  limit: number,
  viewer: Viewer,
): Promise<{ total: number; leaders: Entry[] }[]> {
  const [live, thinned] = await db.batch([
    heads({ rankings: JSON.stringify(rankings.map(rankingId)), limit, viewer }),
    selectSnapshots(rankings, viewer),
  ]);
  return rankings.map((ranking, at) => {
    const snapshot = thinned.find(({ id }) => id === rankingId(ranking));
    const { entries, total } = snapshot
      ? openSnapshot(ranking, snapshot)
      : { entries: rankLeaders(ranking, JSON.parse(live[at]?.leaders ?? '[]')), total: live[at]?.total ?? 0 };
    return { total, leaders: entries.slice(0, limit) };
  });
}
