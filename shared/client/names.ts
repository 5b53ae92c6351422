import { type Connection, request } from './connection.ts';
import type { ApiError } from './error.ts';

/** For a page, which still shows its lists while it waits for a new host token. A program gets the error. */
export interface PageConnection extends Connection {
  readonly acceptsGeneratedNames?: boolean;
}

/**
 * Reads something that shows players' names. An edition gives its readers' own names only to one of its host
 * tokens or to its editor key, so those are sent.
 */
export async function readNames<Reply>(to: PageConnection, route: string, query?: object): Promise<Reply> {
  const signed = /^sbe_|\./.test(to.token ?? '');
  try {
    return await request(to, 'GET', route, { query, signed });
  } catch (error) {
    if (!to.acceptsGeneratedNames || (error as ApiError).status !== 401) throw error;
    return request(to, 'GET', route, { query });
  }
}
