// A ranking as a CSV file, for the operator and for a league's owner.
import type { Period, RankingQuery } from '../../shared/contract/rankings.ts';
import { textCell } from '../../shared/csv-cell.ts';
import { today } from '../puzzles/index.ts';
import type { Services } from '../services.ts';
import { chooseRanking } from './choice.ts';
import { readPage } from './pages.ts';

/** As many as fit well into a request's CPU time. */
export const ROWS_IN_A_PART = 1000;
const COLUMNS = { moves: 'moves', time: 'time_ms', points: 'points' };

interface CsvPart {
  fileName: string;
  text: string;
  /** The parameters of the next part. With its date, that belongs to the same ranking even if the day turns. */
  next: { date: string; cursor: string } | undefined;
}

/** The part of the file that `cursor` names, or else the first. */
export async function readCsvPart(
  services: Services,
  period: Period,
  { cursor, ...query }: RankingQuery,
): Promise<CsvPart> {
  const date = query.date ?? (await today(services, query.edition)).date;
  const ranking = await chooseRanking(services, period, { ...query, date });
  const { entries, next } = await readPage(services.db, ranking, { limit: ROWS_IN_A_PART, cursor });
  const lines = entries.map(
    ({ rank, player, moveCount, timeMs, points }) =>
      `${rank},${player.id},${textCell(player.name)},${moveCount ?? timeMs ?? points}\r\n`,
  );
  // Without the byte-order mark, Excel garbles every name that is not ASCII.
  if (!cursor) lines.unshift(`\ufeffrank,player_id,name,${COLUMNS[ranking.by]}\r\n`);
  return {
    fileName: `${ranking.period.replace('/', '-')}-${ranking.by}.csv`,
    text: lines.join(''),
    next: next ? { date, cursor: next } : undefined,
  };
}
