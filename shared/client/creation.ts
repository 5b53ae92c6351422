import { type Connection, request } from './connection.ts';
import type { ApiError } from './error.ts';

/** By route and body, the keys of the creations that a connection has had no answer to. */
const unanswered = new WeakMap<Connection, Record<string, string>>();

/**
 * Posts something that must not be made twice. After a temporary error, the same call on the same
 * connection goes under the same Idempotency-Key, and gets whatever the first try made.
 */
export function create<Reply>(to: Connection, route: string, body: object): Promise<Reply> {
  const keys = unanswered.get(to) ?? {};
  const call = route + JSON.stringify(body);
  // Not randomUUID, which a page without HTTPS lacks.
  const key = keys[call] ?? crypto.getRandomValues(new Uint8Array(17)).join();
  unanswered.set(to, keys);
  delete keys[call];
  return request<Reply>(to, 'POST', route, { body, signed: true, headers: { 'Idempotency-Key': key } }).catch(
    (error: ApiError) => {
      if (error.temporary) keys[call] = key;
      throw error;
    },
  );
}
