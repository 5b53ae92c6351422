// What stays of a play once it is thinned, and how fast one address can fill the database.
import { unstable_readConfig as readConfig } from 'wrangler';
import { addDays } from '../../shared/daily/dates.ts';
import { isoWeek } from '../../worker/platform/calendar.ts';
import { padded } from '../support/moves.ts';
import { table, targets } from './report.ts';
import { rig, TODAY } from './rig.ts';

const PLAYERS = 2000;
const DATE = TODAY.slice(0, 10);
const PAST_DATES = Array.from({ length: 61 }, (_, at) => addDays('2099-09-01', at));
const LEVELS = ['easy', 'normal', 'hard'];

const monthOf = (date) => date.slice(0, 'YYYY-MM'.length);

/** A server, with helpers that count what the limit on an address's writes counts. */
async function open(vars?) {
  const server = await rig(undefined, vars);
  const puzzles = await server.rows('select id, solution from puzzles');
  return {
    ...server,
    run: (work) =>
      server.online(async (direct) => {
        let writes = 0;
        const send = async (path, token, body = {}, method = 'POST') => {
          const reply = await direct({ path, token, body, method, meter: true });
          writes += reply.addressWrites;
          return method === 'POST' && reply.json();
        };
        const solve = (token, level, length, league?) => {
          const { id, solution } = puzzles[level];
          return send(`/puzzles/${id}/scores`, token, {
            moves: padded(solution, length - solution.length),
            league,
          });
        };
        await work({
          send,
          solve,
          start: (token, level) => send(`/puzzles/${puzzles[level].id}/start`, token),
          signUp: async () => (await send('/players')).token,
          league: async (token) => (await send('/leagues', token, { name: 'Club' })).id,
        });
        return writes;
      }),
  };
}

/** Copies today's play, and its entries, to an earlier date. */
async function copyDay(rows, date, copied) {
  const moved = (column) => `replace(${column}, '${DATE}', '${date}')`;
  await rows(`insert into puzzles select ${moved('id')}, '${date}', '${isoWeek(date)}', difficulty, seed, solution,
    width, height, tiles, par, 0, 0, solution, true, '', null, null from puzzles where date = '${DATE}'`);
  const ofToday = `puzzle_id in (${LEVELS.map((level) => `'${DATE}-${level}'`)})`;
  await rows(
    `insert into starts select ${moved('puzzle_id')}, player_id, started_at from starts where ${ofToday}`,
  );
  await rows(`insert into scores select player_id, ${moved('puzzle_id')}, moves_hash, id, move_count, points, time_ms,
    untimed_reason, hidden, created_at, moves, path_hash, sign from scores where ${ofToday}`);
  const periods = [
    ...LEVELS.map((level) => [`${DATE}-${level}`, `${date}-${level}`]),
    ...[isoWeek, monthOf].map((spanOf) => [spanOf(DATE), spanOf(date)]),
  ].filter(([, to]) => !copied.has(to));
  for (const [from, to] of periods) {
    copied.add(to);
    const [ranking, which] = [
      `replace(ranking, '${from}', '${to}')`,
      `ranking > '${from}:' and ranking < '${from};'`,
    ];
    await rows(`insert into entries select player_id, ${ranking}, key, since from entries where ${which}`);
    await rows(`insert into blocks select ${ranking}, block, total, counts from blocks where ${which}`);
  }
}

async function measureThinning() {
  const { rows, bytes, run, upkeep, stop } = await open({
    THINNING_WRITES_A_DAY: '100000000',
  });
  try {
    const tokens = [];
    await run(async ({ signUp, start }) => {
      for (let n = 0; n < PLAYERS; n++) await start(tokens[tokens.push(await signUp()) - 1], n % 3);
    });
    // So that the solves are timed, from 20 s to 10 minutes.
    await rows('update starts set started_at = started_at - 20000 - started_at * 7919 % 580000');
    await run(async ({ solve }) => {
      for (const [n, token] of tokens.entries()) await solve(token, n % 3, 100 + 2 * ((n * 37) % 71));
    });
    const before = await bytes();
    const copied = new Set();
    for (const date of PAST_DATES) await copyDay(rows, date, copied);
    const whole = await bytes();
    do {
      await upkeep();
      // The clock stands still, so the day's allowance for counting engagement is renewed by hand.
      await rows('update engagement_days set counted_on = 0');
    } while ((await rows(`select 1 from thinning where next_date < '2099-11-01'`)).length > 0);
    const [{ kept, written }] = await rows(
      'select (select count(*) from packed_scores) as kept, written from thinning',
    );
    const plays = PLAYERS * PAST_DATES.length;
    if (kept !== plays) throw new Error(`Only ${kept} of ${plays} plays are packed.`);
    return {
      whole: (whole - before) / plays,
      thinned: ((await bytes()) - before) / plays,
      written: written / plays,
    };
  } finally {
    await stop();
  }
}

const repeat = async (times, work) => {
  for (let n = 0; n < times; n++) await work(n);
};

async function inTwentyLeagues({ signUp, solve, league, send }) {
  const token = await signUp();
  await repeat(3, (level) => solve(token, level, 600));
  await repeat(20, async () => send(`/leagues/${await league(token)}/members/me`, token, {}, 'PUT'));
  return token;
}

/** Each stays within the ordinary length of 600 moves or bytes. */
const ORDINARY = {
  'sign-ups, and three solves each': ({ signUp, solve }) =>
    repeat(150, async () => {
      const token = await signUp();
      await repeat(3, (level) => solve(token, level, 600));
    }),
  'the same, in a new league each': ({ signUp, solve, league }) =>
    repeat(120, async () => {
      const token = await signUp();
      const id = await league(token);
      await repeat(3, (level) => solve(token, level, 600, id));
    }),
  'three solves, taken into 20 leagues': async ({ signUp, solve, league, send }) => {
    const [owner, leagues] = [await signUp(), []];
    await repeat(20, async () => leagues.push(await league(owner)));
    await repeat(25, async (n) => {
      const token = await signUp();
      await repeat(3, (level) => solve(token, level, 100 + 8 * n));
      await repeat(20, (at) => send(`/leagues/${leagues[at]}/members/me`, token, {}, 'PUT'));
    });
  },
  'ever shorter solves, in 20 leagues': (tools) =>
    repeat(2, async () => {
      const token = await inTwentyLeagues(tools);
      await repeat(240, (n) => tools.solve(token, n % 3, 250 - 2 * Math.floor(n / 3)));
    }),
  'team games, and their chat': ({ signUp, solve, send }) =>
    repeat(100, async () => {
      const token = await signUp();
      await solve(token, 0, 600);
      const { id } = await send('/games', token, { teamSizes: [3] });
      await repeat(4, (n) => send(`/games/${id}/messages`, token, { text: `${n}${'字'.repeat(199)}` }));
    }),
};

const longSolves = ({ signUp, solve }) => repeat(100, async () => solve(await signUp(), 0, 10_000));

async function measureAbuse() {
  const { ratelimits } = readConfig({ config: 'wrangler.toml' });
  const anHour = (binding) => 60 * ratelimits.find(({ name }) => name === binding).simple.limit;
  const { bytes, run, stop } = await open();
  async function growth(work) {
    const before = await bytes();
    const writes = await run(work);
    return ((await bytes()) - before) / writes;
  }
  try {
    const found = [];
    for (const [name, work] of Object.entries(ORDINARY)) {
      const each = await growth(work);
      found.push([name, each, (each * anHour('ADDRESS_WRITE_LIMIT')) / 1e6]);
    }
    // Half of those writes are sign-ups.
    const long = 2 * (await growth(longSolves));
    return { found, long: ['solves of 10,000 moves', long, (long * anHour('LONG_WRITE_LIMIT')) / 1e6] };
  } finally {
    await stop();
  }
}

const { found, long } = await measureAbuse();
table('One address, at the default limits', ['it sends', 'bytes a write', 'MB an hour'], [...found, long]);
const { whole, thinned, written } = await measureThinning();
table(
  `${PLAYERS} returning players a day, for ${PAST_DATES.length} days`,
  ['for each play', ''],
  [
    ['bytes before thinning', whole],
    ['bytes after thinning', thinned],
    ['rows written by thinning', written],
  ],
);
targets([
  ['bytes that stay for each play', thinned, 'at most', 200],
  ['rows written by thinning a play', written, 'at most', 28 - 18],
  [
    'MB an hour from one address: the worst kind, plus long solves',
    Math.max(...found.map((row) => row[2])) + long[2],
    'at most',
    150,
  ],
]);
