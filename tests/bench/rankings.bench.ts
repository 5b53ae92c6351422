// Rows and latency for each kind of request, as the rankings grow from 10,000 to 1,000,000 entries.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fillCrowd, KEYS } from '../support/crowd.ts';
import { countEntries } from '../support/derived-rows.ts';
import { padded } from '../support/moves.ts';
import { median, table, targets } from './report.ts';
import { rig, TODAY } from './rig.ts';

const SIZES = [10_000, 1_000_000];
const PLAYS = 100;
const SPREADS = {
  'realistic moves': ['daily?', `${TODAY}:moves:`, KEYS.moves],
  'realistic times': ['daily?by=time&', `${TODAY}:time:`, KEYS.time],
  'times within 3 s': ['daily?difficulty=easy&by=time&', '2099-12-25-easy:time:', KEYS.bunched],
  'nearly all tied': ['daily?difficulty=easy&', '2099-12-25-easy:moves:', KEYS.tied],
  'all-time points': ['all-time?', 'all-time:points:', KEYS.allTime],
};
const FILLED = {
  ...Object.fromEntries(Object.values(SPREADS).map(([, ranking, key]) => [ranking, key])),
  '2099-W52:points:': KEYS.week,
  '2099-12:points:': KEYS.week,
};

const results = new Map();

function note(kind, size, reply) {
  if (!results.has(kind)) results.set(kind, Object.fromEntries(SIZES.map((each) => [each, []])));
  results.get(kind)[size].push(reply);
  return reply;
}

async function measureReads({ size, send, rows }) {
  for (const [spread, [route, ranking]] of Object.entries(SPREADS)) {
    const playerAt = async (offset) =>
      (
        await rows(
          `select player_id from entries where ranking = '${ranking}' order by key, since limit 1 offset ${offset}`,
        )
      )[0].player_id;
    const [middle, last] = [await playerAt(size / 2), await playerAt(size - 1)];
    const read = async (kind, path) =>
      note(`${spread}: ${kind}`, size, await send({ path, meter: true })).json();
    for (let round = 0; round < 7; round++) {
      await read('first page, uncached', `/rankings/${route}fresh=${round}`);
      const { me } = await read("the median's rank", `/rankings/${route}limit=1&around=${middle}`);
      const { next } = await read('100 around the median', `/rankings/${route}limit=100&around=${middle}`);
      await read('100 around the last', `/rankings/${route}limit=100&around=${last}`);
      await read('a page by cursor', `/rankings/${route}cursor=${next}`);
      const [{ rank }] = await read(
        'baseline, rank by COUNT(*)',
        `/baseline/count?ranking=${ranking}&player=${middle}`,
      );
      await read('baseline, a page by OFFSET', `/baseline/offset?ranking=${ranking}&offset=${size / 2}`);
      if (rank !== me.rank) throw new Error(`Our rank is ${me.rank}, and COUNT(*) gives ${rank}.`);
    }
  }
}

/** The best twentieth of a ranking by moves are set apart, and share their last key with people. */
async function measurePeople({ size, send, rows }) {
  const ranking = `${TODAY}:moves:`;
  await rows(`update entries set ranking = '${TODAY}:~moves:' where ranking = '${ranking}' and player_id in (
    select player_id from entries where ranking = '${ranking}' order by key, since limit ${size / 20})`);
  await countEntries(rows, `ranking in ('${ranking}', '${TODAY}:~moves:')`);
  const [{ player_id: middle }] = await rows(
    `select player_id from entries where ranking = '${ranking}' order by key, since limit 1 offset ${size / 2}`,
  );
  for (const among of ['people', 'everyone']) {
    const read = async (kind, query) =>
      note(
        `5% set apart, among ${among}: ${kind}`,
        size,
        await send({ path: `/rankings/daily?among=${among}&limit=100&${query}`, meter: true }),
      ).json();
    await read('first 100', 'player=nobody');
    const { me } = await read('100 around the median', `around=${middle}`);
    const [{ rank }] = (await send({ path: `/baseline/count?ranking=${ranking}&player=${middle}` })).json();
    if (me.rank !== rank + (among === 'people' ? 0 : size / 20))
      throw new Error(`The rank among ${among} is wrong.`);
  }
}

/** A regular, who has totals already, and in every second round a rating. */
async function measurePlay({ size, online, rows, signUp, solution, solutionOf }, round) {
  const token = await signUp();
  const isRated = round % 2 === 1;
  await online(async (send) => {
    for (const id of ['easy', 'hard'].map((level) => TODAY.replace('normal', level))) {
      await send({ path: `/puzzles/${id}/scores`, body: { moves: await solutionOf(id) }, token });
      const { id: player } = (await send({ path: '/players/me', token })).json();
      if (isRated)
        await rows(
          `update first_days set rated_points = '[${Array(20).fill(70)}]' where player_id = '${player}'`,
        );
    }
    const post = async (kind, route, body, expect) =>
      note(kind, size, await send({ path: `/puzzles/${TODAY}/${route}`, body, token, meter: true, expect }));
    await post('start', 'start', {}, 200);
    // So that the solve is timed, and enters the ranking by time too.
    await rows(
      `update starts set started_at = started_at - ${20_000 + round * 700} where started_at = (select max(started_at) from starts)`,
    );
    await post(
      isRated ? 'first solve' : 'first solve, with no rating yet',
      'scores',
      { moves: padded(solution, 20 + 2 * round) },
      201,
    );
    await post('no improvement', 'scores', { moves: padded(solution, 400) }, 200);
    await post('improvement', 'scores', { moves: padded(solution, 2 * (round % 10)) }, 201);
  });
}

const folder = mkdtempSync(join(tmpdir(), 'slideboard-bench-'));
const rigs = [];
try {
  for (const size of SIZES) {
    console.log(
      `Filling ${Object.keys(FILLED).length} rankings with ${size.toLocaleString('en')} entries each…`,
    );
    rigs.push({ ...(await rig(join(folder, String(size)))), size });
    await fillCrowd(rigs.at(-1).rows, size, FILLED, TODAY);
  }
  for (const each of rigs) await measureReads(each);
  for (let round = 0; round < PLAYS; round++) for (const each of rigs) await measurePlay(each, round);
  for (const each of rigs) await measurePeople(each);
} finally {
  for (const each of rigs) await each.stop();
  rmSync(folder, { recursive: true, force: true });
}

const [SMALL, LARGE] = SIZES;
const most = (kind, size, figure) => Math.max(...results.get(kind)[size].map((reply) => reply[figure]));
const latency = (kind, size) => median(results.get(kind)[size].map((reply) => reply.ms));
const kinds = [...results.keys()];
table(
  'Rankings: the most rows, and the median latency',
  [
    'request',
    ...SIZES.map((size) => `read at ${size.toLocaleString('en')}`),
    'written',
    ...SIZES.map((size) => `ms at ${size.toLocaleString('en')}`),
  ],
  kinds.map((kind) => [
    kind,
    ...SIZES.map((size) => most(kind, size, 'rowsRead')),
    most(kind, LARGE, 'rowsWritten'),
    ...SIZES.map((size) => latency(kind, size)),
  ]),
);

const saving = (spread) =>
  most(`${spread}: baseline, rank by COUNT(*)`, LARGE, 'rowsRead') /
  most(`${spread}: the median's rank`, LARGE, 'rowsRead');
const ourKinds = kinds.filter((kind) => !kind.includes('baseline'));
targets([
  [
    'rows read by any request',
    Math.max(...ourKinds.map((kind) => most(kind, LARGE, 'rowsRead'))),
    'at most',
    4000,
  ],
  ...['realistic moves', 'realistic times', 'all-time points'].map((spread) => [
    `times fewer rows than COUNT(*), ${spread}`,
    saving(spread),
    'at least',
    200,
  ]),
  [
    "a submission's latency, largest against smallest",
    latency('first solve', LARGE) / latency('first solve', SMALL),
    'at most',
    1.25,
  ],
  ...[
    ['first solve, with no rating yet', 18],
    ['first solve', 21],
  ].map(([kind, limit]) => [
    `rows written by a start and a ${kind}`,
    most('start', LARGE, 'rowsWritten') + most(kind, LARGE, 'rowsWritten'),
    'at most',
    limit,
  ]),
  ['rows written by no improvement', most('no improvement', LARGE, 'rowsWritten'), 'at most', 0],
  ['round trips for a submission', most('first solve', LARGE, 'roundTrips'), 'at most', 2],
]);
