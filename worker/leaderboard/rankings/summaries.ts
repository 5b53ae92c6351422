// Rankings seen from afar: the spread of one, and the heads of many.

import { and, eq, sql } from 'drizzle-orm';
import type { Entry } from '../../../shared/contract/rankings.ts';
import { parsed, select, valueIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf } from '../../players/identity/names.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { isThinned } from '../retention/progress.ts';
import { readRankedFrom } from '../retention/restore.ts';
import { totalOf } from './counts.ts';
import { presentEntry } from './pages.ts';
import { type Ranking, rankingId, rankingIdSql, rankingOfPuzzle } from './ranking.ts';
import { ORDER, type Standing, standingOfPlayer } from './reads.ts';
import { blocks, entries, SHIFT } from './tables.ts';
import type { Placed } from './thinned.ts';
import { entriesOfPuzzle, readEitherWay, readList } from './thinned.ts';

/** The keys of the first block, which bounds the rows that a spread reads. */
const LOWEST_KEYS = 1 << SHIFT;

interface Spread {
  /** How many players have each of the lowest move counts. */
  ties: { key: number; n: number }[];
  standing: Standing;
}

const selectFirstBlock = statement((p: Params<{ ranking: string }>) =>
  build
    .select({ counts: parsed<Record<number, number>>(blocks.counts) })
    .from(blocks)
    .where(and(eq(blocks.ranking, p.ranking), eq(blocks.block, 0))),
);

/** How the players of a ranking by moves are spread, and where one of them stands. */
export function readSpread(services: Services, ranking: Ranking, player: string): Promise<Spread> {
  const fromEntries = async (): Promise<Spread> => {
    const mine = { ranking: rankingId(ranking), player };
    const [[block], [standing]] = await services.db.batch([selectFirstBlock(mine), standingOfPlayer(mine)]);
    const ties = Object.entries(block?.counts ?? {}).map(([key, n]) => ({ key: Number(key), n }));
    return { ties, standing: standing as Standing };
  };
  return readEitherWay(services, ranking, fromEntries, async () => {
    const list = await readList(services, ranking);
    const ties = [...Map.groupBy(list.places, ([, key]) => key)].map(([key, { length: n }]) => ({ key, n }));
    return { ties: ties.filter(({ key }) => key < LOWEST_KEYS), standing: list.standingOf(player) };
  });
}

type Leader = [...Placed, name: string];

/** `ids` is a JSON array of puzzles. */
const selectHeads = statement((p: Params<{ ids: string; league: string; limit: number; viewer: Viewer }>) => {
  const puzzle = sql`asked.value`;
  const ranking = rankingIdSql(puzzle, 'moves', p.league);
  const leaders = sql`json_group_array(json_array(player, key, tieBreak, ${nameOf(sql`player`, p.viewer)}))`;
  const stored = sql`(
    select json_array(${totalOf(ranking)}, ${leaders}) from (
      select ${entries.playerId} as player, ${entries.key} as key, ${entries.tieBreak} as tieBreak from ${entries}
      where ${entries.ranking} = ${ranking} order by ${ORDER} limit ${p.limit}))`;
  const workedOut = sql`(
    select json_array(coalesce(max(size), 0), ${leaders}) from (
      select *, count(*) over () as size from (${entriesOfPuzzle(puzzle, sql`'moves'`, p.league)})
      order by key, tieBreak, player limit ${p.limit}))`;
  const date = valueIn(puzzles.date, eq(puzzles.id, puzzle));
  return select(
    { head: parsed<[total: number, Leader[]]>(sql`iif(${isThinned(date)}, ${workedOut}, ${stored})`) },
    sql`from json_each(${p.ids}) asked`,
  );
});

/** The size and the first `limit` entries of each puzzle's ranking by moves. `list` is newest first. */
export async function readHeads(
  services: Services,
  list: PuzzleRow[],
  { limit, viewer, league = '' }: { limit: number; viewer: Viewer; league?: string | undefined },
): Promise<{ total: number; leaders: Entry[] }[]> {
  const oldest = list.at(-1);
  if (!oldest) return [];
  await readRankedFrom(services, oldest.date);
  const rows = await services.db.all(
    selectHeads({ ids: JSON.stringify(list.map(({ id }) => id)), league, limit, viewer }),
  );
  return rows.map(({ head: [total, leaders] }, at) => {
    const ranking = rankingOfPuzzle(list[at] as PuzzleRow, 'moves');
    const present = ([playerId, key, tieBreak, name]: Leader, position: number): Entry => {
      const rank = 1 + (ranking.hasNoTies ? position : leaders.findIndex((other) => other[1] === key));
      return presentEntry(ranking, { rank, playerId, name, key, tieBreak });
    };
    return { total, leaders: leaders.map(present) };
  });
}
