// Rows and round trips are exact, so the benchmark's targets for them are held here too.
import { expect, test } from 'vitest';
import { COSTS } from '../../worker/console/usage/estimate.ts';
import { crowdId, fillCrowd, KEYS } from '../support/crowd.ts';
import { measureGrowth } from '../support/growth.ts';
import { createWorld, OPERATOR, rows, TODAY } from './world.ts';

const written = async (reply) => (await reply).usage.rowsWritten;

test('a start and a first solve write at most 21 rows, in two round trips, and no improvement writes none', async () => {
  const world = await createWorld();
  await world.get('/puzzles/daily');
  const signUp = await world.post('/players');
  const ada = signUp.body;
  // The dearest case: totals that exist already, and move to another coarse bucket.
  await world.solve(ada, 0, '2026-12-25-easy');
  await rows(`update entries set key = -500 where key = -100`);
  const start = await written(world.start(ada));
  world.wait(60_000);
  const { usage } = await world.solve(ada, 600);
  expect(start + usage.rowsWritten).toBeLessThanOrEqual(21);
  expect(usage.roundTrips).toBe(2);
  expect(
    await Promise.all([world.solve(ada, 602), world.solve(ada, 600), world.start(ada)].map(written)),
  ).toEqual([0, 0, 0]);

  const league = (await world.post('/leagues', ada, { name: 'Club' })).body.id;
  const measured = {
    newPlayers: signUp.usage.rowsWritten,
    starts: start,
    solves: usage.rowsWritten,
    improvements: await written(world.solve(ada, 0)),
    leagueSolves: await written(world.solve(ada, 0, TODAY, { league })),
  };
  for (const [name, count] of Object.entries(measured))
    expect(count, name).toBeLessThanOrEqual(COSTS[name].rowsWritten);
  expect((await world.solve(ada, 0, TODAY, { league })).usage).toMatchObject({
    roundTrips: 2,
    rowsWritten: 0,
  });
});

test('no ranking request reads its way through 20,000 entries, however they are spread', async () => {
  const world = await createWorld();
  const rankings = {
    'daily?': [`${TODAY}:moves:`, KEYS.moves],
    'daily?by=time&': [`${TODAY}:time:`, KEYS.time],
    'daily?difficulty=easy&': ['2026-12-25-easy:moves:', KEYS.tied],
    'daily?difficulty=easy&by=time&': ['2026-12-25-easy:time:', KEYS.bunched],
    'all-time?': ['all-time:points:', KEYS.allTime],
  };
  await fillCrowd(rows, 20_000, Object.fromEntries(Object.values(rankings)), TODAY);
  for (const [path, [ranking]] of Object.entries(rankings)) {
    const around = await world.get(`/rankings/${path}limit=100&around=${crowdId(10_001)}`);
    const after = await world.get(`/rankings/${path}limit=100&cursor=${around.body.next}`);
    expect(Math.max(around.usage.rowsRead, after.usage.rowsRead), path).toBeLessThan(2500);
    const [{ better }] = await rows(
      `select count(*) as better from entries where ranking = ?1
      and key < (select key from entries where ranking = ?1 and player_id = ?2)`,
      ranking,
      crowdId(10_001),
    );
    expect([around.body.me.rank, around.body.total]).toEqual([better + 1, 20_000]);
  }
  expect((await world.solve(await world.player(), 100)).usage.rowsRead).toBeLessThan(500);
});

test("a newcomer's export and deletion do not read the puzzles of the years before them", async () => {
  // In this zone the 25th has half an hour to run.
  const world = await createWorld({ at: '2026-12-26T11:30:00Z', vars: { DAY_TIME_ZONE: 'Etc/GMT+12' } });
  await rows(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 3000)
    insert into puzzles select date('2026-12-20', -i || ' days') || '-easy', '', '', 'easy', '', '', 4, 4, '[]', 0, 0, 0, null, 1, '', null, null from n`);
  const ada = await world.player();
  const league = (await world.post('/leagues', ada, { name: 'Club' })).body.id;
  await world.start(ada);
  await world.solve(ada, 0, TODAY, { league });
  const { body, usage } = await world.get('/players/me/export', { as: ada });
  expect([body.starts.length, body.leagueSolves.length]).toEqual([1, 1]);
  const deletion = await world.call('DELETE', '/players/me', { as: ada });
  expect(Math.max(usage.rowsRead, deletion.usage.rowsRead)).toBeLessThan(500);
  expect(await rows('select 1 from starts union all select 1 from league_solves')).toEqual([]);
});

test("no request costs more for other editions, an account's age or the size of a tie", async () => {
  const world = await createWorld();
  const found = await measureGrowth({
    rows,
    today: TODAY.slice(0, 10),
    operator: OPERATOR.token,
    async send(method, path, token, body) {
      const reply = await world.call(method, path, { as: token && { token }, body });
      expect(reply.status, `${path} ${reply.body.detail}`).toBeLessThan(300);
      return { body: reply.body, rowsRead: reply.usage.rowsRead };
    },
  });
  expect(found).toHaveLength(9);
  expect(found.filter(([, usual, larger, most]) => larger > most * usual)).toEqual([]);
});

test("a regular's play writes 18 rows, and 21 with their rating", async () => {
  const world = await createWorld({ at: '2026-12-21T12:00:00Z' });
  const ada = await world.player();
  const costs = [];
  for (let day = 21; day < 27; day++, world.wait(86_400_000)) {
    const id = `2026-12-${day}-normal`;
    await world.get('/puzzles/daily');
    const start = await written(world.start(ada, id));
    world.wait(60_000);
    costs.push(start + (await written(world.solve(ada, 4 * day, id))));
  }
  expect(Math.max(...costs.slice(1, 4))).toBeLessThanOrEqual(18);
  expect(Math.max(...costs.slice(4))).toBeLessThanOrEqual(21);
});
