import { createScheduledController } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { expect, test } from 'vitest';
import worker from '../../worker/index.ts';
import { countSetting } from '../../worker/platform/settings.ts';
import { fillCrowd, KEYS } from '../support/crowd.ts';
import { createWorld, dump, expectProblem, rows, TODAY } from './world.ts';

const OLD = 'daily?date=2026-12-25';
const LATER = '2027-02-10T12:00:00Z';

/** Without what the same job adds for engagement. */
async function dumpPlay() {
  return { ...(await dump()), engagement_days: [] };
}

/** Ada and Bob tie on Christmas Day in a league, Cyd is third, and Ada plays the next day too. */
async function christmas(vars = {}) {
  const world = await createWorld({ vars });
  const [ada, bob, cyd] = [await world.player('Ada'), await world.player('Bob'), await world.player('Cyd')];
  const league = (await world.post('/leagues', ada, { name: 'Club' })).body.id;
  await world.start(ada);
  for (const [player, extra] of [
    [ada, 60],
    [ada, 20],
    [bob, 20],
    [cyd, 40],
  ]) {
    world.wait(30_000);
    await world.solve(player, extra, TODAY, { league });
  }
  world.travel('2026-12-26T12:00:00Z');
  await world.solve(ada, 0, '2026-12-26-easy');
  world.travel(LATER);
  return { world, ada, bob, cyd, league };
}

const scoresLeft = async () => (await rows('select 1 from scores where puzzle_id = ?', TODAY)).length;

test('by default, a day is thinned once it closed more than 35 days ago, and keeps only its totals as entries', async () => {
  const { world } = await christmas();
  world.travel('2027-01-30T00:59:00Z');
  await world.upkeep();
  expect(await scoresLeft()).toBe(4);
  world.travel(LATER);
  await world.upkeep();
  expect(await dump()).toMatchObject({ scores: [], starts: [], packed_scores: { length: 5 } });
  expect(
    await rows(
      `select 1 from (select ranking from entries union select ranking from blocks) where ranking not like '%:points:%'`,
    ),
  ).toEqual([]);
});

test.each(['1', '40'])('KEEP_DAYS = %s removes move lists, and nothing else', async (KEEP_DAYS) => {
  const { world, ada } = await christmas({ KEEP_DAYS });
  const read = async () => (await world.get('/players/me/export', { as: ada })).body;
  const [before, ranking] = [await read(), await world.ranking(OLD)];
  const replay = () => world.get(`/puzzles/${TODAY}/scores/${ada.id}`);
  world.travel('2027-02-01T12:00:00Z');
  await world.upkeep();
  expect([await scoresLeft(), (await replay()).status]).toEqual([0, KEEP_DAYS === '1' ? 404 : 200]);
  world.travel(LATER);
  await world.upkeep();
  expectProblem(await replay(), 404, 'not_found', /no longer kept/);
  expect(await read()).toEqual({
    ...before,
    scores: before.scores.map((score) => ({ ...score, moves: '' })),
  });
  expect(await world.ranking(OLD)).toEqual(ranking);
  expect((await world.upkeep()).usage.rowsWritten).toBe(0);
});

test('after any step, an old solve that is sent again earns nothing twice', async () => {
  const { world, ada } = await christmas({ KEEP_DAYS: '1', THINNING_WRITES_A_DAY: '16' });
  world.travel('2026-12-28T12:00:00Z');
  const allTime = await world.ranking('all-time');
  for (let day = 0; day < 20; day++, world.wait(86_400_000)) {
    await world.upkeep();
    await world.solve(ada, 20);
    expect(await world.ranking('all-time')).toEqual(allTime);
  }
  expect(await scoresLeft()).toBe(0);
});

async function crowdedDay(players, vars = {}) {
  const world = await createWorld({ vars });
  await world.get('/puzzles/daily');
  await fillCrowd(rows, players, { [`${TODAY}:moves:`]: KEYS.moves }, TODAY);
  await rows(
    `update scores set moves = substr(replace(hex(zeroblob(400)), '00', 'UD'), 1, move_count), path_hash = moves_hash`,
  );
  return world;
}

test("a large day is thinned within each day's allowance of writes, and reads a few rows for each player", async () => {
  const world = await crowdedDay(600, { THINNING_WRITES_A_DAY: '1,000' });
  const top = (await world.get('/rankings/daily?limit=100')).body.entries;
  // The day's engagement is counted first, outside thinning's allowance.
  world.travel('2026-12-26T01:17:00Z');
  await world.upkeep();
  const written = [];
  for (let date = 10; date <= 14; date++) {
    world.travel(`2027-02-${date}T00:17:00Z`);
    let sum = 0;
    for (let hour = 0; hour < 3; hour++, world.wait(3_600_000))
      sum += (await world.upkeep()).usage.rowsWritten;
    written.push(sum);
  }
  expect(written[0]).toBeGreaterThan(900);
  expect(Math.max(...written)).toBeLessThanOrEqual(1000);
  expect(await dump()).toMatchObject({ scores: [], entries: [], blocks: [], packed_scores: { length: 600 } });

  const { body, usage } = await world.get(`/rankings/${OLD}&limit=100`);
  expect([body.entries, body.total]).toEqual([top, 600]);
  expect(usage.rowsRead).toBeLessThan(7 * 600);
  expect((await world.get('/puzzles')).usage.rowsRead).toBeLessThan(9 * 600);
});

test('one run keeps up with a day of 3,000 plays, within the default allowance', async () => {
  const world = await crowdedDay(3000);
  world.travel(LATER);
  await world.upkeep();
  expect(await scoresLeft()).toBe(0);
});

test('in a full database, the entries go before anything is inserted', async () => {
  const world = await crowdedDay(600);
  world.travel('2026-12-26T01:17:00Z');
  await world.upkeep();
  const size = async () => (await env.DB.prepare('select 1').run()).meta.size_after;
  const full = await size();
  world.fault = async (batch) =>
    batch.some(({ sql }) => sql.includes('insert into "packed_scores"')) &&
    (await size()) >= full && { before: 'D1_ERROR: Exceeded maximum DB size' };
  world.travel(LATER);
  await world.upkeep();
  expect([await scoresLeft(), (await size()) < full]).toEqual([0, true]);
});

test('a cron run is one call to an object, which does the job and remembers when it finished', async () => {
  const { world, cyd } = await christmas({ UPKEEP: env.UPKEEP });
  const finishedAt = async () => (await world.admin('GET', '/usage')).body.upkeepFinishedAt;
  expect(await finishedAt()).toBe(null);
  await rows(`update players set status = 'deleted' where id = ?`, cyd.id);
  await rows('update puzzles set searched = true');
  await worker.scheduled(createScheduledController(), { UPKEEP: env.UPKEEP });
  expect(await rows('select 1 from players where id = ?', cyd.id)).toEqual([]);
  expect(await finishedAt()).toMatch(/^\d{4}-/);
});

test.each([
  [undefined, undefined],
  ['', undefined],
  ['Off', undefined],
  [0, undefined],
  [90, 90],
  [' 90 ', 90],
  ['20,000', 20_000],
  ['20 000', 20_000],
])('the setting %j is %j', (typed, value) => {
  expect(countSetting('KEEP_DAYS', typed)).toBe(value);
});

test.each(['3 months', '-5', '1.5'])(
  'KEEP_DAYS = %j drops nothing, and /health names it',
  async (KEEP_DAYS) => {
    const { world } = await christmas({ KEEP_DAYS });
    const before = await dumpPlay();
    await expect(world.upkeep()).rejects.toThrow(/KEEP_DAYS/);
    expect(await dumpPlay()).toEqual(before);
    expectProblem(await world.get('/health'), 503, 'unavailable', /KEEP_DAYS/);
  },
);
