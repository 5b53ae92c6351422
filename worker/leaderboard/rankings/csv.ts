// A ranking as a CSV file, for the operator and for a league's owner.

import type { SQL } from 'drizzle-orm';
import { sql } from 'drizzle-orm';
import type { Period, RankingQuery } from '../../../shared/contract/rankings.ts';
import { textCell } from '../../../shared/csv-cell.ts';
import { select } from '../../platform/db/sql.ts';
import type { Query } from '../../platform/db/statement.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import type { CsvFile } from '../../platform/http/csv.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf } from '../../players/identity/names.ts';
import { chooseRanking } from './choice.ts';
import { totalOf } from './counts.ts';
import { figureOf } from './definitions.ts';
import type { Among, Ranking } from './ranking.ts';
import { isSideOf, listingOf } from './ranking.ts';
import { entries } from './tables.ts';
import { entriesOfPuzzle, readEitherWay } from './thinned.ts';

/** About 12 MB, of which a Worker holds a few copies in its 128. */
export const MAX_CSV_ROWS = 250_000;
/** A value in D1 holds 2 MB, and a name may take a kilobyte. */
const ROWS_IN_A_CHUNK = 1000;
const COLUMNS = { moves: 'moves', time: 'time_ms', points: 'points', rating: 'rating' };

/** A name of other signs than these is set between tabs, which no name holds, for `textCell` to look at. */
const PLAIN = 'A-Za-z0-9 .';

type Request = {
  ranking: string;
  puzzle: string;
  league: string;
  by: string;
  among: Among;
  hasNoTies: number;
  viewer: Viewer;
};

/**
 * One statement, so that nobody is missed or repeated while results change. The database has the CPU time for it.
 * `source` selects a `player`, a `key` and a `tieBreak`.
 */
function linesOf(
  source: (p: Params<Request>) => SQL,
): (request: Request) => Query<{ lines: string; rows: number }> {
  return statement((p: Params<Request>) =>
    select(
      {
        lines: sql<string>`group_concat(
          format('%d,%s,%s,%s', iif(${p.hasNoTies}, position, rank), player,
            iif(name glob ${`*[^${PLAIN}]*`}, char(9) || name || char(9), '"' || name || '"'), figure) || char(13, 10),
          '' order by position)`,
        rows: sql<number>`max(position)`,
      },
      sql`from ranked group by position / ${ROWS_IN_A_CHUNK} order by position / ${ROWS_IN_A_CHUNK}`,
      sql`with ranked (player, name, figure, rank, position) as materialized (
        select player, ${nameOf(sql`player`, p.viewer)}, ${figureOf(p.by, sql`key`)},
          rank() over (order by key), row_number() over (order by key, tieBreak, player)
        from (select * from (${source(p)}) limit ${MAX_CSV_ROWS + 1}))`,
    ),
  );
}

const linesOfEntries = linesOf(
  (p) => sql`
    select ${entries.playerId} as player, ${entries.key} as key, ${entries.tieBreak} as tieBreak
    from ${entries} where ${isSideOf(entries.ranking, p.ranking, p.among)}`,
);

const linesOfScores = linesOf((p) => entriesOfPuzzle(p.puzzle, p.by, p.league, p.among));

const selectTotal = statement((p: Params<Request>) => select({ total: totalOf(p.ranking, p.among) }));

function assertFits(rows: number = 0): void {
  if (rows <= MAX_CSV_ROWS) return;
  throw new Refusal(
    'too_large',
    `A CSV file holds ${MAX_CSV_ROWS} rows, and this ranking has more. Read its pages as JSON.`,
  );
}

async function readLines(services: Services, ranking: Ranking, viewer: Viewer): Promise<string[]> {
  const { db } = services;
  const { period: puzzle, league = '', by, hasNoTies = false } = ranking;
  const request = { ...listingOf(ranking), puzzle, league, by, hasNoTies: Number(hasNoTies), viewer };
  const fromEntries = async () => {
    assertFits((await db.first(selectTotal(request)))?.total);
    return db.all(linesOfEntries(request));
  };
  const chunks = await readEitherWay(services, ranking, fromEntries, () => db.all(linesOfScores(request)));
  assertFits(chunks.at(-1)?.rows);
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
