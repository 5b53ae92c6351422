// A ranking as a CSV file, for the operator and for a league's owner.

import { sql } from 'drizzle-orm';
import type { Period, RankingQuery } from '../../../shared/contract/rankings.ts';
import { textCell } from '../../../shared/csv-cell.ts';
import { select } from '../../platform/db/sql.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import type { CsvFile } from '../../platform/http/csv.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf } from '../../players/identity/names.ts';
import { chooseRanking } from './choice.ts';
import { totalOf } from './counts.ts';
import { figureOf } from './definitions.ts';
import { type Ranking, rankingId } from './ranking.ts';
import { ORDER } from './reads.ts';
import { openSnapshot, selectSnapshots } from './snapshots.ts';
import { entries } from './tables.ts';

/** About 12 MB, of which a Worker holds a few copies in its 128. */
export const MAX_CSV_ROWS = 250_000;
/** A value in D1 holds 2 MB, and a name may take a kilobyte. */
const ROWS_IN_A_CHUNK = 1000;
const COLUMNS = { moves: 'moves', time: 'time_ms', points: 'points' };

/** A name of other signs than these is set between tabs, which no name holds, for `textCell` to look at. */
const PLAIN = 'A-Za-z0-9 .';

const selectTotal = statement((p: Params<{ ranking: string }>) => select({ total: totalOf(p.ranking) }));

/** One statement, so that nobody is missed or repeated while results change. The database has the CPU time for it. */
const selectLines = statement(
  (p: Params<{ ranking: string; by: string; hasNoTies: number; viewer: Viewer }>) =>
    select(
      {
        lines: sql<string>`group_concat(
        format('%d,%s,%s,%d', iif(${p.hasNoTies}, position, rank), player,
          iif(name glob ${`*[^${PLAIN}]*`}, char(9) || name || char(9), '"' || name || '"'), figure) || char(13, 10),
        '' order by position)`,
      },
      sql`from ranked group by position / ${ROWS_IN_A_CHUNK} order by position / ${ROWS_IN_A_CHUNK}`,
      sql`with ranked (player, name, figure, rank, position) as materialized (
      select ${entries.playerId}, ${nameOf(entries.playerId, p.viewer)}, ${figureOf(p.by, entries.key)},
        rank() over (order by ${entries.key}), row_number() over (order by ${ORDER})
      from ${entries} where ${entries.ranking} = iif(${totalOf(p.ranking)} <= ${MAX_CSV_ROWS}, ${p.ranking}, null))`,
    ),
);

async function readLines({ db }: Services, ranking: Ranking, viewer: Viewer): Promise<string[]> {
  const id = rankingId(ranking);
  const [[size], chunks, [snapshot]] = await db.batch([
    selectTotal({ ranking: id }),
    selectLines({ ranking: id, by: ranking.by, hasNoTies: Number(!!ranking.hasNoTies), viewer }),
    selectSnapshots([ranking], viewer),
  ]);
  if (snapshot) {
    return openSnapshot(ranking, snapshot).entries.map(
      ({ rank, player, moveCount, timeMs, points }) =>
        `${rank},${player.id},${textCell(player.name)},${moveCount ?? timeMs ?? points}\r\n`,
    );
  }
  if ((size?.total ?? 0) > MAX_CSV_ROWS) {
    throw new Refusal(
      'too_large',
      `A CSV file holds ${MAX_CSV_ROWS} rows, and this ranking has ${size?.total}. Read its pages as JSON.`,
    );
  }
  return chunks.map(({ lines }) => lines.replace(/\t([^\t]*)\t/g, (_, name: string) => textCell(name)));
}

export async function readCsv(
  services: Services,
  period: Period,
  query: RankingQuery,
  viewer: Viewer,
): Promise<CsvFile> {
  const ranking = await chooseRanking(services, period, query);
  const lines = await readLines(services, ranking, viewer);
  return {
    name: `${ranking.period.replace('/', '-')}-${ranking.by}.csv`,
    // Without the byte-order mark, Excel garbles every name that is not ASCII.
    text: `\ufeffrank,player_id,name,${COLUMNS[ranking.by]}\r\n${lines.join('')}`,
  };
}
