// The Worker under watch: whatever it logs as an error, throws from a room, or asks of D1 beyond the
// deployed limits is kept for `/faults`. Only tests bundle this entry.
import { RaceRoom as Room } from '../../worker/index.ts';
import clocked from '../support/clocked-worker.ts';
import { meteredD1 } from '../support/metered-d1.ts';
import { scansOf } from '../support/query-plans.ts';

export { GameClock, Solver, Upkeep, WebhookSender } from '../../worker/index.ts';

const faults = [];
const statements = new Map();

console.error = (...logged) => faults.push(JSON.stringify(logged));

export class RaceRoom extends Room {
  webSocketMessage(socket, data) {
    return super.webSocketMessage(socket, data).catch((error) => faults.push(`${error.stack} for ${data}`));
  }
}

async function report(d1) {
  for (const query of statements.values()) {
    faults.push(...(await scansOf(d1, query)).map((scan) => `${scan}: ${query.sql}`));
  }
  return Response.json({ faults: faults.splice(0), statements: statements.size });
}

export default {
  async fetch(request, env, context) {
    const { pathname } = new URL(request.url);
    if (pathname === '/faults') return report(env.DB);
    const { db, usage } = meteredD1(env.DB, (queries) => {
      for (const query of queries) statements.set(query.sql, query);
    });
    const response =
      pathname === '/upkeep'
        ? new Response(await clocked.scheduled({}, { ...env, DB: db }, context))
        : await clocked.fetch(request, { ...env, DB: db }, context);
    faults.push(...usage.breaches.map((breach) => `${breach}: ${request.method} ${pathname}`));
    response.headers.set('X-Usage', `${usage.queries.length} ${usage.rowsRead}`);
    return response;
  },
};
