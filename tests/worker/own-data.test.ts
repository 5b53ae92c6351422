import { expect, test } from 'vitest';
import { completePlays } from '../support/derived-rows.ts';
import { createWorld, dump, OPERATOR, rows, TODAY } from './world.ts';

const YEARS = 5;

test('an export holds what was stored, and no secret', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada "A"');
  const league = (await world.post('/leagues', ada, { name: 'Club' })).body.id;
  await world.start(ada);
  world.wait(20_123);
  await world.solve(ada, 0, TODAY, { league });
  const { body } = await world.get('/players/me/export', { as: ada });
  expect(body).toMatchObject({
    player: { id: ada.id, name: 'Ada "A"', createdAt: '2026-12-25T12:00:00.000Z' },
    devices: [{ signedInAt: '2026-12-25T12:00:00.000Z' }],
    starts: [{ puzzleId: TODAY }],
    scores: [
      { moves: await world.solution(), timeMs: 20_100, hidden: false, createdAt: '2026-12-25T12:00:20.123Z' },
    ],
    leaguesOwned: [{ id: league }],
    leaguesJoined: [{ id: league, removed: false }],
    leagueSolves: [{ league, puzzleId: TODAY }],
  });
  const [secrets] = await rows('select recovery_hash, hash from players, sessions');
  for (const hash of Object.values(secrets)) expect(JSON.stringify(body)).not.toContain(hash);
});

test(`a ban, an export and a deletion work for ${YEARS} years of scores, each in one invocation`, async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  const league = (await world.post('/leagues', ada, { name: 'Club' })).body.id;
  await world.solve(ada, 0, TODAY, { league });
  await rows('update players set created_at = created_at - ?', YEARS * 366 * 86_400_000);
  await rows(`with recursive back (n) as (select 1 union all select n + 1 from back where n < ${365 * YEARS}),
      days (day) as (select date('2026-12-25', '-' || n || ' days') from back)
    insert into puzzles (id, date, week, difficulty, seed, solution, width, height, tiles, par, ends_at, closes_at)
    select day || '-' || difficulty, day, strftime('%Y-W%W', day), difficulty, seed, solution, 4, 4, tiles, par, 0, 0
    from days, (select * from puzzles where date = '2026-12-25')`);
  const past = `from puzzles where date < '2026-12-25'`;
  await rows(
    `insert into scores (player_id, puzzle_id, moves_hash, id, move_count, points, time_ms, created_at, moves)
    select ?, id, 'h', id, 500, 20, 90000, 0, hex(zeroblob(250)) ${past}`,
    ada.id,
  );
  await completePlays(rows);
  await rows(`insert into league_solves select id, ?, ? ${past}`, ada.id, league);
  const solved = 3 * 365 * YEARS + 1;

  await world.admin('PATCH', `/players/${ada.id}`, { banned: true });
  expect(await rows('select * from entries')).toEqual([]);
  await world.admin('PATCH', `/players/${ada.id}`, { banned: false });
  expect(await world.ranking(`all-time?league=${league}`)).toEqual([[1, 'Ada', 20 * solved + 80]]);
  expect((await world.get(`/players/${ada.id}`)).body).toMatchObject({
    solved,
    currentStreak: 365 * YEARS + 1,
  });
  expect((await world.get('/players/me/export', { as: ada })).body.scores).toHaveLength(solved);

  expect((await world.call('DELETE', '/players/me', { as: ada })).status).toBe(204);
  expect(JSON.stringify(await dump())).not.toContain(ada.id);
  expect(await rows('select * from blocks where total <> 0 or counts <> json_object()')).toEqual([]);
});

test.each([
  ['their own', 401, (ada) => ['/players/me/export', ada]],
  ["the operator's", 404, (ada) => [`/admin/api/players/${ada.id}/export`, OPERATOR]],
])(
  '%s export of a player who is erased meanwhile is refused with %i, and not empty',
  async (_, status, ask) => {
    const world = await createWorld();
    const ada = await world.player();
    const [path, as] = ask(ada);
    async function fault(batch) {
      if (batch.some(({ sql }) => sql.includes('json_object')))
        await world.call('DELETE', '/players/me', { as: ada });
    }
    expect((await world.get(path, { as, fault })).status).toBe(status);
  },
);
