import { type Call, type Connection, request } from './connection.ts';
import type { ApiError } from './error.ts';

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

interface CsvCall extends Pick<Call, 'query' | 'base'> {
  /** Called before each further part, with the pause that the rate limit asks for, or 0. */
  onProgress?: (rows: number, waitSeconds: number) => void;
}

interface Part {
  name: string;
  text: string;
  /** The query of the next part. */
  next: object | undefined;
}

/** The rate limit is waited out this often for one part. */
const MAX_WAITS = 3;

async function readPart(response: Response): Promise<Part> {
  const { headers } = response;
  if (!headers.get('Content-Type')?.startsWith('text/csv')) throw new Error('The reply is not CSV.');
  const search = /\?([^>]*)>; rel="next"/.exec(headers.get('Link') ?? '')?.[1];
  return {
    name: /"(.+)"/.exec(headers.get('Content-Disposition') ?? '')?.[1] ?? 'ranking.csv',
    // `response.text()` would drop the byte-order mark.
    text: new TextDecoder('utf-8', { ignoreBOM: true }).decode(await response.arrayBuffer()),
    next: search ? Object.fromEntries(new URLSearchParams(search)) : undefined,
  };
}

/** Fetches every part of a CSV file. Once it has begun, it waits out the rate limit rather than start again. */
export async function requestCsv(
  to: Connection,
  route: string,
  { query = {}, base, onProgress }: CsvCall,
): Promise<CsvFile> {
  const file = { name: '', text: '', rows: -1 };
  let waits = 0;
  for (let next: object | undefined = query; next; ) {
    try {
      const part: Part = await request(to, 'GET', route, { query: next, base, signed: true, read: readPart });
      file.name = part.name;
      file.text += part.text;
      // No name holds a line break, so each line is a row.
      file.rows += part.text.split('\n').length - 1;
      next = part.next;
      waits = 0;
      if (next) onProgress?.(file.rows, 0);
    } catch (error) {
      const { status, retryAfter } = error as ApiError;
      if (status !== 429 || !retryAfter || !file.text || ++waits > MAX_WAITS) throw error;
      onProgress?.(file.rows, retryAfter);
      await new Promise((resume) => setTimeout(resume, retryAfter * 1000));
    }
  }
  return file;
}
