import { Agent, request } from 'node:http';
import { Response as Answer } from 'miniflare';
import { serve } from '../../cli/local/server.ts';
import { bundleWorker } from '../../scripts/build/worker.ts';
import { ADMIN_TOKEN, UNLIMITED } from '../support/live-server.ts';
import { greet, raceClient, UPGRADE } from '../support/race-client.ts';

/** A request with no answer by then has hung. */
const PATIENCE_MS = 30_000;

/** `body` is text, bytes, or a function that is given the open request to write to. */
function exchange(target, { method = 'GET', path, headers = {}, body }) {
  return new Promise((resolve, reject) => {
    const began = performance.now();
    const outgoing = request({ ...target, method, path, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    const settle = ({ statusCode, headers }, text) =>
      resolve({ status: statusCode, headers, text, ms: performance.now() - began });
    outgoing.on('error', reject);
    outgoing.on('upgrade', (incoming, socket) => {
      socket.destroy();
      settle(incoming, '');
    });
    outgoing.on('response', (incoming) =>
      incoming.toArray().then((chunks) => settle(incoming, Buffer.concat(chunks).toString()), reject),
    );
    if (typeof body === 'function') body(outgoing);
    else outgoing.end(body);
  });
}

/** The watched Worker on workerd with no rate limits, reached directly and with paths sent as they are written. */
export async function watchedServer() {
  const server = await serve({
    script: await bundleWorker('tests/stress/watched-worker.ts'),
    vars: { ADMIN_TOKEN },
    overrides: {
      assets: undefined,
      ratelimits: UNLIMITED,
      unsafeDirectSockets: [{ host: '127.0.0.1' }],
      // This answers all that the Worker sends, so no made-up address of a webhook is ever looked up or reached.
      outboundService: () => new Answer(null, { status: 204 }),
    },
  });
  const { origin, port } = await server.runtime.unsafeGetDirectURL('slideboard');
  // workerd closes a connection that idles for 5 s.
  const agent = new Agent({ keepAlive: true, timeout: 1000 });

  const watched = {
    url: origin,
    /** `alone` gives it a connection of its own, for a body that the server may leave unread. */
    send: ({ alone, ...call }) => exchange({ host: '127.0.0.1', port, agent: !alone && agent }, call),
    rows: async (sql) => (await server.db.prepare(sql).all()).results,
    /** What has gone wrong since the last call, and how many different statements have been explained. */
    audit: async () => JSON.parse((await watched.send({ path: '/faults' })).text),
    connect: async (code) =>
      raceClient(await server.runtime.dispatchFetch(`${server.url}/api/v1/rooms/${code}/socket`, UPGRADE)),
    racer: async (code, hello) => greet(await watched.connect(code), hello),
    stop() {
      agent.destroy();
      return server.stop();
    },
  };
  return watched;
}
