import { describe, expect, test } from 'vitest';
import { forecast } from '../../worker/console/usage/forecast.ts';
import { countSetting } from '../../worker/platform/settings.ts';
import { fillCrowd, KEYS } from '../support/crowd.ts';
import { createWorld, dump, expectProblem, rows, TODAY } from './world.ts';

const OLD = 'daily?date=2026-12-25';
const LATER = '2027-02-10T12:00:00Z';

/** Without what the same job adds for engagement. */
async function dumpPlay() {
  return { ...(await dump()), engagement_days: [], first_days: [] };
}

async function thinAll(world) {
  for (let before = ''; ; ) {
    await world.upkeep();
    const [{ next_date: date, written } = {}] = await rows('select * from thinning');
    if (before === `${date} ${written}`) return;
    before = `${date} ${written}`;
  }
}

/** Ada and Bob tie on Christmas Day in a league, Cyd is third, and Ada plays the next day too. */
async function christmas(vars = { KEEP_DAYS: '30' }) {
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

test('without KEEP_DAYS nothing is dropped', async () => {
  const { world } = await christmas({});
  const before = await dumpPlay();
  await world.upkeep();
  expect(await dumpPlay()).toEqual(before);
});

test('a day is thinned once it ended more than KEEP_DAYS ago, and its week when that has', async () => {
  const { world } = await christmas();
  const thinnedOn = async (date) => {
    world.travel(`${date}T00:17:00Z`);
    await thinAll(world);
    const pages = [OLD, 'weekly?date=2026-12-25', 'monthly?date=2026-12-25', 'all-time'];
    return Promise.all(
      pages.map(async (path) => (await world.get(`/rankings/${path}`)).body.thinned ?? false),
    );
  };
  expect(await thinnedOn('2027-01-24')).toEqual([false, false, false, false]);
  expect(await thinnedOn('2027-01-25')).toEqual([true, false, false, false]);
  expect(await thinnedOn('2027-01-27')).toEqual([true, true, false, false]);
  expect(await thinnedOn('2027-01-31')).toEqual([true, true, true, false]);
});

test('totals, streaks, bests, history and the heads of rankings read the same after thinning', async () => {
  const { world, ada, league } = await christmas();
  const paths = [
    `/players/${ada.id}`,
    '/puzzles',
    `/puzzles/${TODAY}/stats?player=${ada.id}`,
    ...[OLD, `${OLD}&by=time`, 'weekly?date=2026-12-25', 'monthly?date=2026-12-25', 'all-time?'].flatMap(
      (path) => [`/rankings/${path}&player=${ada.id}`, `/rankings/${path}&league=${league}&around=${ada.id}`],
    ),
  ];
  const read = () =>
    Promise.all(paths.map(async (path) => ({ ...(await world.get(path)).body, thinned: 0 })));
  const before = await read();
  await thinAll(world);
  world.wait(6000);
  expect(await read()).toEqual(before);
  expect(await dump()).toMatchObject({ scores: [], starts: [], history: { length: 4 } });
  expect(await rows(`select ranking from entries union select ranking from counts`)).toEqual([
    { ranking: 'all-time:points:' },
    { ranking: `all-time:points:${league}` },
  ]);
  expectProblem(await world.get(`/puzzles/${TODAY}/scores/${ada.id}`), 404, 'not_found', /no longer kept/);
  expect((await world.admin('GET', '/usage?date=2026-12-25')).body.thinned).toBe(true);
});

test('a ban, an unban, a removal, an export and a deletion stay right', async () => {
  const { world, ada, bob, cyd, league } = await christmas();
  const allTime = await world.ranking('all-time');
  await thinAll(world);

  await world.admin('PATCH', `/players/${ada.id}`, { banned: true });
  expect(await world.ranking(OLD)).toEqual([
    [1, 'Bob', 80],
    [2, 'Cyd', 100],
  ]);
  expect((await world.get(`/rankings/${OLD}`)).body.total).toBe(2);
  await world.admin('PATCH', `/players/${ada.id}`, { banned: false });
  expect(await world.ranking('all-time')).toEqual(allTime);
  expect(await world.ranking(OLD)).toEqual([
    [1, 'Ada', 80],
    [1, 'Bob', 80],
    [3, 'Cyd', 100],
  ]);
  expect(await rows(`select * from entries where ranking not like 'all-time%'`)).toEqual([]);

  await world.call('DELETE', `/leagues/${league}/members/${bob.id}`, { as: ada });
  expect(await world.ranking(`${OLD}&league=${league}`)).toEqual([
    [1, 'Ada', 80],
    [2, 'Cyd', 100],
  ]);
  await world.call('PUT', `/leagues/${league}/members/${bob.id}`, { as: ada });
  expect(await world.ranking(`all-time?league=${league}`)).toEqual([
    [1, 'Ada', 75],
    [1, 'Bob', 75],
    [3, 'Cyd', 60],
  ]);

  expect((await world.get('/players/me/export', { as: ada })).body.history).toEqual([
    { puzzleId: TODAY, moveCount: 80, timeMs: 30_000, points: 75, since: '2026-12-25T12:01:00.000Z' },
    {
      puzzleId: '2026-12-26-easy',
      moveCount: 30,
      timeMs: null,
      points: 100,
      since: '2026-12-26T12:00:00.000Z',
    },
  ]);
  await world.call('DELETE', '/players/me', { as: cyd });
  expect((await world.ranking(OLD)).map(([, name]) => name)).toEqual(['Ada', 'Bob']);
  expect(await rows('select * from history where player_id = ?', cyd.id)).toEqual([]);
});

test('after any step, an old solve that is sent again earns nothing twice', async () => {
  const { world, ada } = await christmas({ KEEP_DAYS: '30', THINNING_WRITES_A_DAY: '25' });
  const allTime = await world.ranking('all-time');
  for (let day = 0; day < 20; day++, world.wait(86_400_000)) {
    await world.upkeep();
    await world.solve(ada, 20);
    expect(await world.ranking('all-time')).toEqual(allTime);
  }
  expect(await rows('select * from scores where puzzle_id = ?', TODAY)).toEqual([]);
});

test('a large day keeps its first 100 and its total, within each day’s allowance of writes', async () => {
  const world = await createWorld({ vars: { KEEP_DAYS: '1', THINNING_WRITES_A_DAY: '1,000' } });
  await world.get('/puzzles/daily');
  await fillCrowd(rows, 600, { [`${TODAY}:moves:`]: KEYS.moves }, TODAY);
  const top = (await world.get('/rankings/daily?limit=100')).body.entries;
  // The day's engagement is counted first, outside thinning's allowance.
  world.travel('2026-12-26T01:17:00Z');
  await world.upkeep();
  const written = [];
  for (let date = 27; date <= 30; date++) {
    world.travel(`2026-12-${date}T00:17:00Z`);
    let sum = 0;
    for (let hour = 0; hour < 24; hour++, world.wait(3_600_000))
      sum += (await world.upkeep()).usage.rowsWritten;
    written.push(sum);
  }
  expect(written[0]).toBeGreaterThan(900);
  expect(Math.max(...written)).toBeLessThanOrEqual(1000);
  expect(await dump()).toMatchObject({ scores: [], entries: [], counts: [], history: { length: 600 } });

  const first = (await world.get(`/rankings/${OLD}&limit=60`)).body;
  await world.admin('PATCH', `/players/${first.entries[59].player.id}`, { banned: true });
  const second = (await world.get(`/rankings/${OLD}&limit=60&cursor=${first.next}`)).body;
  expect([first.entries, first.total, first.thinned]).toEqual([top.slice(0, 60), 600, true]);
  expect([second.entries.map(({ player }) => player), second.total, second.next]).toEqual([
    top.slice(60).map(({ player }) => player),
    599,
    null,
  ]);
});

test('thinning leaves the queries that an interrupted deletion needs', async () => {
  const { world, cyd } = await christmas();
  await rows(`update players set status = 'deleted' where id = ?`, cyd.id);
  await world.upkeep();
  expect(await rows('select 1 from players where id = ?', cyd.id)).toEqual([]);
  await world.upkeep();
  expect(await rows('select 1 from history')).not.toEqual([]);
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

describe('the forecast', () => {
  const day = (plays) => ({ newPlayers: 0, starts: plays, solves: plays, improvements: 0, leagueSolves: 0 });
  const at = (plays, more = {}) =>
    forecast({
      today: '2027-01-01',
      oldestWholeDate: '2027-01-01',
      recent: [day(plays), day(1)],
      bytes: 0,
      keepDays: undefined,
      writesADay: 20_000,
      ...more,
    });

  test('of a quiet site needs no advice', () => {
    expect(at(100)).toMatchObject({ fullOn: null, advice: null });
  });

  test('of a busy one names the day, and a setting that does what it says', () => {
    const { fullOn, advice } = at(1000);
    expect([fullOn, advice]).toEqual(['2028-09-17', { keepDays: 180, writesADay: 20_000, fullOn: null }]);
    expect(at(1000, { keepDays: 180 })).toMatchObject({ fullOn: null, advice: null });
  });

  test('says when the allowance is too small to keep up', () => {
    expect(at(1000, { keepDays: 30, writesADay: 1000 }).advice.writesADay).toBe(10_000);
  });
});
