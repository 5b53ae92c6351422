// Rankings seen from afar: the spread of one, and the heads of many.

import { and, gt, lt, sql } from 'drizzle-orm';
import type { Entry } from '../../../shared/contract/rankings.ts';
import type { Database } from '../../platform/db/database.ts';
import { parsed, select } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf, STRANGER } from '../../players/identity/names.ts';
import { isExactCountOf, totalOf } from './counts.ts';
import { type Ranking, rankingId } from './ranking.ts';
import { ORDER, type Standing, standingOfPlayer } from './reads.ts';
import type { Leader } from './snapshots.ts';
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
const lowestTies = statement((p: Params<{ ranking: string }>) =>
  build
    .select({ key: counts.bucket, n: counts.n })
    .from(counts)
    .where(and(isExactCountOf(p.ranking), lt(counts.bucket, LOWEST_KEYS), gt(counts.n, 0)))
    .orderBy(counts.bucket),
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

const heads = statement((p: Params<{ rankings: string; limit: number; viewer: Viewer }>) =>
  select(
    {
      total: totalOf(sql`asked.value`),
      leaders: parsed<Leader[]>(sql`(
        select json_group_array(json_array(player, ${nameOf(sql`player`, p.viewer)}, key, tieBreak)) from (
          select ${entries.playerId} as player, ${entries.key} as key, ${entries.tieBreak} as tieBreak from ${entries}
          where ${entries.ranking} = asked.value order by ${ORDER} limit ${p.limit}))`),
    },
    sql`from json_each(${p.rankings}) asked`,
  ),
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
      : { entries: rankLeaders(ranking, live[at]?.leaders ?? []), total: live[at]?.total ?? 0 };
    return { total, leaders: entries.slice(0, limit) };
  });
}
