import * as calls from './calls/index.ts';
import type { Connection } from './connection.ts';

type Calls = typeof calls;

/**
 * Every call of the API, bound to one connection.
 *
 * @example
 * const client: Client = createClient({ api: 'http://localhost:8787' });
 */
export type Client = Connection & {
  [Name in keyof Calls]: Calls[Name] extends (to: Connection, ...rest: infer Rest) => infer Reply
    ? (...rest: Rest) => Reply
    : never;
};

/**
 * After long blocking work, such as `solve`, Node has not yet seen that the server closed an idle connection,
 * and would send on it. It reads its sockets between two turns of `setImmediate`. A browser resends by itself.
 */
async function noticeHangUps(): Promise<void> {
  const { setImmediate } = globalThis as { setImmediate?: (task: () => void) => unknown };
  if (setImmediate) await new Promise<void>((done) => setImmediate(() => setImmediate(done)));
}

/**
 * A typed client. `createPlayer` and `signIn` leave it signed in; `token` holds the token to keep.
 *
 * @example
 * const client = createClient({ api: 'http://localhost:8787' });
 * await client.createPlayer('Ada');
 * (await client.getMe()).name; // => 'Ada'
 */
export function createClient(connection: Connection): Client {
  const client: Client = Object.assign(
    { ...connection },
    Object.fromEntries(
      Object.entries(calls).map(([name, call]) => [
        name,
        async (...rest: unknown[]): Promise<unknown> => {
          await noticeHangUps();
          const reply: unknown = await Reflect.apply(call, undefined, [client, ...rest]);
          if (call === calls.createPlayer || call === calls.signIn)
            client.token = (reply as Connection).token;
          return reply;
        },
      ]),
    ) as unknown as Client,
  );
  return client;
}
