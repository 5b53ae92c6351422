// A contest's standings and its draw as CSV files.

import type { ApiError } from '../../shared/client/error.ts';
import type { EditionDraw, Standings } from '../../shared/contract/contests.ts';
import { MAX_DRAWN_PLACES } from '../../shared/contract/edition-limits.ts';
import { textCell } from '../../shared/csv-cell.ts';
import { countOf } from '../../shared/text.ts';
import { download } from '../../widget/core/download.ts';
import type { EditorSession } from './session.ts';

type Cell = string | number | boolean | null | undefined;

/** The most that the server gives. */
const ROWS_IN_A_PAGE = 100;
/** The rate limit is waited out this often for one page. */
const MAX_WAITS = 3;

/** Without the byte-order mark, Excel garbles every name that is not ASCII. */
function makeCsv(columns: string[], rows: Cell[][]): string {
  const lines = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? textCell(cell) : (cell ?? ''))),
  );
  return `\ufeff${[columns, ...lines].map((line) => `${line.join()}\r\n`).join('')}`;
}

async function readPage(
  session: EditorSession,
  date: string,
  cursor: string | undefined,
): Promise<Standings> {
  for (let waits = 0; ; waits++) {
    try {
      return await session.get<Standings>(`/days/${date}/standings`, { limit: ROWS_IN_A_PAGE, cursor });
    } catch (error) {
      const { status, retryAfter } = error as ApiError;
      if (status !== 429 || !retryAfter || waits === MAX_WAITS) throw error;
      session.say(`Waiting ${retryAfter} s for the rate limit…`);
      await new Promise((resume) => setTimeout(resume, retryAfter * 1000));
    }
  }
}

export async function saveStandings(session: EditorSession, date: string): Promise<string> {
  const first = await readPage(session, date, undefined);
  const entries = [...first.entries];
  for (let { next } = first; next; ) {
    session.say(`Read ${countOf(entries.length, 'row')}…`);
    const page = await readPage(session, date, next);
    entries.push(...page.entries);
    next = page.next;
  }
  if (entries.length === 0) return 'Nobody is ranked, so there is no file.';
  const name = `${session.edition}-${date}-standings${first.closed ? '' : '-so-far'}.csv`;
  const rows = entries.map(({ rank, player, ref, moveCount, timeMs }) => [
    rank,
    player.id,
    player.name,
    ref,
    moveCount,
    timeMs,
  ]);
  download(name, makeCsv(['rank', 'player_id', 'name', 'ref', 'moves', 'time_ms'], rows));
  return `${name} is ready, with ${countOf(rows.length, 'player')}.`;
}

export async function saveDraw(session: EditorSession, date: string): Promise<string> {
  const { order, winner, puzzleId, hash, secret } = await session.get<EditionDraw>(`/days/${date}/draw`, {
    limit: MAX_DRAWN_PLACES,
  });
  const name = `${session.edition}-${date}-draw.csv`;
  const columns = [
    'place',
    'player_id',
    'name',
    'ref',
    'disqualified',
    'winner',
    'puzzle_id',
    'hash',
    'secret',
  ];
  const rows = order.map(({ place, player, ref, disqualified }) => [
    place,
    player.id,
    player.name,
    ref,
    disqualified,
    player.id === winner?.id,
    puzzleId,
    hash,
    secret,
  ]);
  download(name, makeCsv(columns, rows));
  return `${name} is ready, with ${countOf(rows.length, 'place')}.`;
}
