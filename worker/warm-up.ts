// A request has 10 ms of CPU, and start-up a whole second. So whatever is done once is done here.
import { sign } from 'hono/jwt';
import { reversed, toLetters } from '../shared/engine/move.ts';
import { scrambleWalk } from '../shared/engine/scramble.ts';
import { assess } from '../shared/solver/assess.ts';
import { chooseRanking } from './leaderboard/rankings/choice.ts';
import { readPage } from './leaderboard/rankings/pages.ts';
import { selectOutcome, selectStart } from './leaderboard/scores/queries.ts';
import { checkSolve, startPuzzle, storeScore } from './leaderboard/scores/rules.ts';
import { readToday } from './leaderboard/today/rules.ts';
import { DAY, spanOf, zoneOf } from './platform/calendar.ts';
import { Database } from './platform/db/database.ts';
import type { Query } from './platform/db/statement.ts';
import type { Router } from './platform/http/router.ts';
import { schemasOf } from './platform/http/validation.ts';
import { Refusal } from './platform/refusal.ts';
import type { Env, Services } from './platform/services.ts';
import { checkName, searchKey } from './platform/text.ts';
import { selectStatusIn } from './players/admission/queries.ts';
import { identify } from './players/identity/auth.ts';
import { STRANGER } from './players/identity/names.ts';
import { signUp } from './players/identity/rules.ts';
import { playerByToken, type SignedIn } from './players/identity/sessions.ts';
import { identifyVouched } from './players/identity/vouched.ts';
import { puzzlesBetween } from './puzzles/daily/queries.ts';
import { editionById, MAIN } from './puzzles/editions/lookup.ts';

/** V8 compiles a regular expression on its second use, once for Latin-1 text and once for other text. */
const NAMES = ['Calm Falcon 57', 'Zoë Otter', 'Zoë 🦦', '家族👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦'];

/** A zod schema sets itself up when it first parses. */
function warmSchemas(app: Router): void {
  for (const { request = {} } of app.descriptions)
    for (const [, schema] of schemasOf(request)) schema.safeParse({ id: 'id', name: 'name', moves: 'U' });
}

/** Loads the zone's data. A wrong zone is left for the requests to report. */
function warmCalendar(zone: string): void {
  try {
    spanOf('2026-01-01', zone);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * Services that reach nothing, as start-up may do no I/O. A statement gives its row from `rows`, or none.
 * They have a runtime of their own, so nothing that the rules remember of them is seen by a request.
 */
function standIns(rows: [statement: (args: never) => Query, row: object][]): Services {
  const runtime = { now: () => 0, randomBytes: (length: number) => new Uint8Array(length) };
  const bySql = new Map(rows.map(([statement, row]) => [statement({} as never).sql, [row]]));
  const db = new Database({} as D1Database, runtime);
  db.batch = async (queries) =>
    queries.map((query) => [...query.decode([]), ...(bySql.get(query.sql) ?? [])]) as never;
  return { runtime, db, env: {} as Env, defer: () => {} };
}

/** V8 compiles a function when it is first called, so this calls the rules of one play. */
async function rehearsePlay(): Promise<void> {
  const { board, walk } = scrambleWalk({ seed: 'warm-up', difficulty: 'hard' });
  const moves = toLetters(reversed(walk));
  const day = { edition: MAIN, date: '1970-01-01', endsAt: DAY, closesAt: DAY };
  const puzzle = { ...board, ...day, id: 'puzzle', difficulty: 'hard', par: 70, contest: null };
  const player = { id: 'player', name: 'Player', status: 'active', edition: null } as SignedIn;
  const services = standIns([
    [editionById, { id: MAIN, players: 'anyone', secret: 'secret', wording: {} }],
    [puzzlesBetween, puzzle],
    [playerByToken, player],
    [selectStatusIn, player],
    [selectStart, { startedAt: 0 }],
    [selectOutcome, { ...player, inTime: true }],
  ]);
  await signUp(services, 'code', undefined, { site: null, device: null });
  await identify(services, 'token');
  await identifyVouched(
    services,
    await sign({ iss: MAIN, sub: 'reader', name: 'Reader', exp: 60 }, 'secret'),
  );
  await readToday(services, player, {});
  await startPuzzle(services, player, puzzle.id);
  await storeScore(services, player, await checkSolve(services, player, puzzle.id, { moves }));
  const ranking = await chooseRanking(services, 'daily', {});
  await readPage(services, ranking, { limit: 1, around: player.id, viewer: STRANGER });
  assess(board, moves, walk.length / 2);
  // Drizzle's mapping of rows, too.
  editionById({ id: MAIN }).decode([{ ...Array(32).fill(null) }]);
}

export async function warmUp(app: Router, env: { DAY_TIME_ZONE?: string }): Promise<void> {
  app.router.match('GET', '/api/v1/today');
  warmSchemas(app);
  warmCalendar(zoneOf(env));
  for (const name of NAMES) searchKey(checkName(name));
  await rehearsePlay();
}
