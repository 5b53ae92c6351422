import { expect, test, vi } from 'vitest';
import { DAY, HOUR } from '../../../worker/platform/calendar.ts';
import { simulateAudience, storeAudience } from '../../support/audience.ts';
import { createPress } from '../editions/press.ts';
import { mergeFully } from '../merging.ts';
import { createWorld, dump, expectProblem, restore, rows, TODAY } from '../world.ts';

const CLOSING = '2026-12-26T01:00:00Z';
const isCounting = (queries) => queries.some(({ sql }) => sql.includes('insert into "engagement_days"'));
const read = async (world, query = '') => (await world.admin('GET', `/engagement${query}`)).body;

async function backlog(days, { calendars = { '': 0 }, people = 20, vars = {} } = {}) {
  const world = await createWorld({ at: '2026-12-25T02:17:00Z', vars });
  const from = new Date(world.now() - days * DAY).toISOString().slice(0, 10);
  await storeAudience(rows, simulateAudience({ seed: 'backlog', from, days, calendars, people }));
  return world;
}

test('real play is counted once its day has closed, and not before', async () => {
  const world = await createWorld();
  const [ada, bob, cyd, dan] = await Promise.all([1, 2, 3, 4].map(() => world.player()));
  const finish = async (as) =>
    world.post(`/puzzles/${TODAY}/finishes`, as, { moves: await world.solution() });
  for (const player of [ada, bob, cyd, dan]) await world.start(player);
  world.wait(30_000);
  await world.solve(ada, 20);
  await world.solve(ada, 10);
  await finish(bob);
  world.travel('2026-12-26T00:59:59Z');
  await world.solve(cyd, 0);
  await world.upkeep();
  expect(await read(world)).toEqual({ days: [], pending: false });

  world.travel(CLOSING);
  await finish(dan);
  expect(await read(world)).toEqual({ days: [], pending: true });
  await world.upkeep();
  await world.start(dan, '2026-12-26-easy');
  world.travel('2026-12-28T12:00:00Z');
  await world.upkeep();
  expect((await read(world)).days).toMatchObject([
    { date: '2026-12-25', started: 4, finished: 3, finishedUnranked: 1, newPlayers: 4 },
    { date: '2026-12-26', started: 1, finished: 0, returningPlayers: 1, cohort1: 4, back1: 1, medians: [] },
    { date: '2026-12-27', started: 0 },
  ]);
  const csv = await world.admin('GET', '/engagement/csv?date=2026-12-25');
  expect(csv.headers.get('Content-Disposition')).toContain('"engagement-2026-12-25.csv"');
  expect(csv.body.split('\r\n')).toEqual([
    expect.stringMatching(/^date,started,finished,.*,median_moves_normal,median_time_ms_normal,/),
    '2026-12-25,4,3,1,4,0,0,0,0,0,0,0,,,65,23414500,,',
    '',
  ]);
  expect((await read(world, '?date=0001-01-01')).days).toEqual([]);
});

test('a player who starts one level and finishes another, unranked, has finished', async () => {
  const world = await createWorld();
  const ada = await world.player();
  await world.start(ada, '2026-12-25-easy');
  await world.post(`/puzzles/${TODAY}/finishes`, ada, { moves: await world.solution() });
  world.travel(CLOSING);
  await world.upkeep();
  expect((await read(world)).days).toMatchObject([{ started: 1, finished: 1, finishedUnranked: 1 }]);
});

test('an editor sees their own edition, and the operator any', async () => {
  const world = await createWorld();
  const [courier, herald] = [await createPress(world), await createPress(world, 'herald')];
  await courier.solve(await courier.vouch('ada'));
  world.travel(CLOSING);
  await world.upkeep();
  const own = (await courier.edit('GET', '/engagement')).body;
  expect(own.days).toMatchObject([{ started: 1, medians: [{ timeMs: null }] }]);
  expect([(await read(world)).days, (await herald.edit('GET', '/engagement')).body.days]).toEqual([[], []]);
  for (const path of [
    '/editions/courier/engagement',
    '/editions/courier/engagement/csv',
    '/admin/api/engagement',
  ])
    expectProblem(await world.get(path, { as: herald.editor }), 401, 'unauthorized');
  await world.admin('PATCH', '/editions/courier', { suspended: true });
  expect(await read(world, '?edition=Courier')).toEqual(own);
  expectProblem(await world.admin('GET', '/engagement?edition=nobody'), 404, 'not_found', /No edition/);
  expectProblem(await world.admin('GET', '/engagement?days=367'), 400, 'invalid_request', /1 to 366/);
});

test("a player's first day is exported, merged and erased, and the figures stay", async () => {
  const world = await createWorld();
  const [ada, guest] = [await world.player(), await world.player()];
  await world.start(guest);
  world.wait(DAY);
  await world.start(ada, '2026-12-26-easy');
  world.wait(DAY);
  await world.upkeep();
  const before = await read(world);
  await mergeFully(world, ada, guest);
  expect((await world.get('/players/me/export', { as: ada })).body.firstDays).toEqual([
    { edition: null, date: '2026-12-25' },
  ]);
  await world.call('DELETE', '/players/me', { as: ada });
  expect([await rows('select * from first_days'), await read(world)]).toEqual([[], before]);
});

test('a job that fails at any step, or runs twice at once, ends with the same figures', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const world = await backlog(3, { calendars: { '': 0, mini: 0 } });
  const saved = await dump();
  await world.upkeep();
  const expected = await dump();
  expect(expected.engagement_days).toHaveLength(6);

  for (const message of ['Network connection lost', 'D1 is overloaded']) {
    for (const [when, step] of [
      ['before', 1],
      ['after', 1],
      ['before', 2],
      ['after', 3],
    ]) {
      await restore(saved);
      let steps = 0;
      world.fault = (queries) => isCounting(queries) && ++steps === step && { [when]: message };
      const failed = await world.upkeep().then(
        () => false,
        () => true,
      );
      expect(failed).toBe(message.includes('overloaded'));
      await world.upkeep();
      expect(await dump(), `${message}, ${when} step ${step}`).toEqual(expected);
    }
  }

  // The other run counts everything between this one's choice of days and its first write.
  await restore(saved);
  world.fault = async (queries) => {
    if (!isCounting(queries)) return;
    world.fault = undefined;
    await world.upkeep();
  };
  await world.upkeep();
  expect(await dump()).toEqual(expected);
});

test('a backlog is caught up four days an hour, and past the day’s allowance three days a day', async () => {
  const world = await backlog(20);
  const counted = async () => (await rows('select 1 from engagement_days')).length;
  await world.upkeep();
  expect([await counted(), (await read(world)).pending]).toEqual([4, true]);
  // From here on, each day that is counted is as large as the allowance.
  world.fault = async () => void (await rows('update engagement_days set started = 20000'));
  for (const expected of [4, 7, 10]) {
    for (let hour = 0; hour < 2; hour++) await world.upkeep();
    expect(await counted()).toBe(expected);
    world.wait(DAY);
  }
});

test('200 editions are counted in one run, with two rows for each day', async () => {
  const calendars = Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`paper-${at}`, 0]));
  const world = await backlog(1, { calendars, people: 10, vars: { THINNING_WRITES_A_DAY: 'off' } });
  const { usage } = await world.upkeep();
  const [{ days, players }] = await rows(
    'select count(*) as days, sum(started) as players from engagement_days',
  );
  expect([days, usage.rowsWritten]).toEqual([200, 2 * days]);
  expect(usage.rowsRead / players).toBeLessThan(55);
  world.wait(HOUR);
  const idle = (await world.upkeep()).usage;
  expect(idle.rowsWritten).toBe(0);
  expect(idle.rowsRead).toBeLessThan(4000);
});
