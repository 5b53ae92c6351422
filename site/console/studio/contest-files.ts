// A contest's standings and its draw as CSV files.
import type { CsvFile } from '../../../shared/client/csv.ts';
import type { ApiError } from '../../../shared/client/error.ts';
import type { EditionDraw, Standings } from '../../../shared/contract/contests.ts';
import { MAX_DRAWN_PLACES } from '../../../shared/contract/edition-limits.ts';
import { textCell } from '../../../shared/csv-cell.ts';
import { countOf } from '../../../shared/text.ts';
import type { Scope } from '../session.ts';

/** The most that the server gives. */
const ROWS_IN_A_PAGE = 100;
/** The rate limit is waited out this often for one page. */
const MAX_WAITS = 3;

/** The first row's keys name the columns. Without the byte-order mark, Excel garbles every name that is not ASCII. */
function makeFile(name: string, rows: object[]): CsvFile {
  const cellsOf = (row: object): unknown[] =>
    Object.values(row).map((cell) => (typeof cell === 'string' ? textCell(cell) : cell));
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(cellsOf)].map((cells) => `${cells.join()}\r\n`);
  return { name: `${name}.csv`, text: `\ufeff${lines.join('')}`, rows: rows.length };
}

async function readPage(scope: Scope, date: string, cursor?: string, waits = 0): Promise<Standings> {
  try {
    return await scope.get(`/days/${date}/standings`, { limit: ROWS_IN_A_PAGE, cursor });
  } catch (error) {
    const { status, retryAfter } = error as ApiError;
    if (status !== 429 || !retryAfter || waits === MAX_WAITS) throw error;
    scope.session.say(`Waiting ${retryAfter} s for the rate limit…`);
    await new Promise((resume) => setTimeout(resume, retryAfter * 1000));
    return readPage(scope, date, cursor, waits + 1);
  }
}

export async function makeStandingsFile(scope: Scope, date: string): Promise<CsvFile> {
  let { entries, next, closed } = await readPage(scope, date);
  while (next) {
    scope.session.say(`Read ${countOf(entries.length, 'row')}…`);
    const page = await readPage(scope, date, next);
    entries.push(...page.entries);
    next = page.next;
  }
  return makeFile(
    `${scope.edition}-${date}-standings${closed ? '' : '-so-far'}`,
    entries.map(({ rank, player: { id, name }, ref, moveCount, timeMs }) => {
      return { rank, player_id: id, name, ref, moves: moveCount, time_ms: timeMs };
    }),
  );
}

export function readDraw(scope: Scope, date: string): Promise<EditionDraw> {
  return scope.get(`/days/${date}/draw`, { limit: MAX_DRAWN_PLACES });
}

export async function makeDrawFile(scope: Scope, date: string): Promise<CsvFile> {
  const { order, winner, puzzleId, hash, secret } = await readDraw(scope, date);
  const proof = { puzzle_id: puzzleId, hash, secret };
  return makeFile(
    `${scope.edition}-${date}-draw`,
    order.map(({ place, player: { id, name }, ref, disqualified }) => {
      return { place, player_id: id, name, ref, disqualified, winner: id === winner?.id, ...proof };
    }),
  );
}
