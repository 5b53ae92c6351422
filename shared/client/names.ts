import { type Connection, request } from './connection.ts';
import type { ApiError } from './error.ts';

/**
 * Reads something that shows players' names. An edition gives its readers' own names only to one of its host
 * tokens or to its editor key, so those are sent. If one is refused, the read goes on with generated names.
 */
export async function readNames<Reply>(to: Connection, route: string, query?: object): Promise<Reply> {
  const signed = /^sbe_|\./.test(to.token ?? '');
  try {
    return await request(to, 'GET', route, { query, signed });
  } catch (error) {
    if (!signed || ![401, 403].includes((error as ApiError).status)) throw error;
    return request(to, 'GET', route, { query });
  }
}
