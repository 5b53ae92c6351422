// Whether a request's cost follows its own work, and not other editions, an account's age or the size of a tie.
import { measureGrowth } from '../support/growth.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { table, targets } from './report.ts';
import { rig, TODAY } from './rig.ts';

const server = await rig();
try {
  const found = await measureGrowth({
    rows: server.rows,
    today: TODAY.slice(0, 10),
    operator: ADMIN_TOKEN,
    async send(method, path, token, body) {
      const { json, rowsRead } = await server.send({ method, path, token, body, meter: true });
      return {
        rowsRead,
        get body() {
          return json();
        },
      };
    },
  });
  table(
    'Rows read',
    ['request', 'usual', 'larger'],
    found.map((row) => row.slice(0, 3)),
  );
  targets(found.map(([request, usual, larger, most]) => [request, larger / usual, 'at most', most]));
} finally {
  await server.stop();
}
