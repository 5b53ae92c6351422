// A request has 10 ms of CPU, and start-up a whole second. So whatever is done once is done here.
import { z } from 'zod';
import { reversed, toLetters } from '../shared/engine/move.ts';
import { verify } from '../shared/engine/replay.ts';
import { scrambleWalk } from '../shared/engine/scramble.ts';
import { assess } from '../shared/solver/assess.ts';
import { spanOf, zoneOf } from './platform/calendar.ts';
import type { Router } from './platform/http/router.ts';
import { Refusal } from './platform/refusal.ts';
import { checkName, searchKey } from './platform/text.ts';

/** V8 compiles a regular expression on its second use, once for Latin-1 text and once for other text. */
const NAMES = ['Calm Falcon 57', 'Zoë Otter', 'Zoë 🦦', '家族👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦'];

/** A zod schema sets itself up when it first parses. */
function warmSchemas(app: Router): void {
  for (const definition of app.openAPIRegistry.definitions) {
    if (definition.type !== 'route') continue;
    const { params, query, headers, body } = definition.route.request ?? {};
    const json = body?.content['application/json'];
    for (const schema of [params, query, headers, json && 'schema' in json && json.schema])
      if (schema instanceof z.ZodType) void schema.safeParseAsync({ id: 'id', name: 'name', moves: 'U' });
  }
}

/** Loads the zone's data. A wrong zone is left for the requests to report. */
function warmCalendar(zone: string): void {
  try {
    spanOf('2026-01-01', zone);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

export function warmUp(app: Router, env: { DAY_TIME_ZONE?: string }): void {
  app.router.match('GET', '/api/v1/today');
  warmSchemas(app);
  warmCalendar(zoneOf(env));
  for (const name of NAMES) searchKey(checkName(name));
  const { board, walk } = scrambleWalk({ seed: 'warm-up', difficulty: 'hard' });
  verify(board, toLetters(reversed(walk)));
  assess(board, toLetters(reversed(walk)), walk.length / 2);
}
