import { type Call, type Connection, request } from './connection.ts';

/**
 * A ranking as a file for a spreadsheet.
 *
 * @example
 * const { id } = await client.createLeague('Chess club');
 * const file: CsvFile = await client.exportLeagueRanking(id, 'monthly');
 */
export interface CsvFile {
  /** The name that the server suggests. */
  name: string;
  /** It begins with a byte-order mark, which Excel needs. */
  text: string;
  /** How many, without the column names. */
  rows: number;
}

async function readFile(response: Response): Promise<CsvFile> {
  const { headers } = response;
  if (!headers.get('Content-Type')?.startsWith('text/csv')) throw new Error('The reply is not CSV.');
  // `response.text()` would drop the byte-order mark.
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(await response.arrayBuffer());
  return {
    name: /"(.+)"/.exec(headers.get('Content-Disposition') ?? '')?.[1] ?? 'ranking.csv',
    text,
    // No name holds a line break, so each line is a row.
    rows: text.split('\n').length - 2,
  };
}

export function requestCsv(
  to: Connection,
  route: string,
  call: Pick<Call, 'query' | 'base'>,
): Promise<CsvFile> {
  return request(to, 'GET', route, { ...call, signed: true, read: readFile });
}
