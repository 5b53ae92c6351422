import { getTableName } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { features } from '../../worker/features.ts';
import { newAuthenticator } from '../support/authenticator.ts';
import { completePlays, SCORE_ID } from '../support/derived-rows.ts';
import { expectCountsToMatch, merge, mergeFully } from './merging.ts';
import { openRoom, summary } from './race-track.ts';
import { createClub, lineup } from './teams/club.ts';
import { createWorld, dump, expectProblem, HOME, rows, TODAY } from './world.ts';

const DAY = 86_400_000;

async function twoPlayers(options?) {
  const world = await createWorld(options);
  return { world, ada: await world.player('Ada'), guest: await world.player('Guest') };
}

/** The tables that still hold a player's id. */
async function tablesWith({ id }) {
  const tables = Object.entries(await dump());
  return tables.filter(([, stored]) => JSON.stringify(stored).includes(id)).map(([name]) => name);
}

async function expectRefusal(world, into, from, ...problem) {
  const before = await dump();
  expectProblem(await merge(world, into, from), ...problem);
  expect(await dump()).toEqual(before);
}

/** Runs `act` just before the request's first batch that has several statements. */
function beforeFirstWrite(act) {
  let hasActed = false;
  return async (batch) => {
    if (hasActed || batch.length === 1) return;
    hasActed = true;
    await act();
  };
}

const scoresOf = ({ id }) =>
  rows(
    'select move_count, time_ms, untimed_reason, hidden from scores where player_id = ? order by created_at',
    id,
  ).then((found) => found.map(Object.values));

test("every table with a player's id is merged, and the old tokens can only play", async () => {
  const club = await createClub(4, { at: '2026-12-22T12:00:00Z', vars: { KEEP_DAYS: '1' } });
  const { world } = club;
  const [first, bob, , ada] = club.people;
  world.wait(3 * DAY);
  await world.upkeep();
  const options = (await world.post('/players/me/passkeys/options', first)).body;
  const added = (await world.post('/players/me/passkeys', first, newAuthenticator(HOME).create(options)))
    .body;
  const guest = { ...first, ...added.session };
  const earlier = await world.player();
  await mergeFully(world, guest, earlier);
  const link = (await world.post('/players/me/links', guest)).body;
  const league = (await world.post('/leagues', guest, { name: 'Club' })).body.id;
  await world.start(guest);
  await world.solve(guest, 0, TODAY, { league });
  await world.post(`/puzzles/${TODAY}/finishes`, guest, { moves: await world.solution() });
  await world.post('/players/me/friends', guest, (await world.solve(bob)).body);
  await world.post('/rooms', guest, {});
  await rows(`insert into edition_bans values (?, 'mini', 1)`, guest.id);
  await rows(`insert into first_days (player_id, edition, date) values (?, 'mini', '2026-12-20')`, guest.id);
  await rows(`insert into history_puzzles values (99, '2026-12-25-hard')`);
  await rows('insert into history values (?, 99, 200, 35, null, 0)', guest.id);
  await rows(`insert into race_results values ('race', ?, 1, 'finished', 9000, 0, 'U')`, guest.id);
  const game = await club.begin([1, 2]);
  await game.do(guest, 'POST', '/messages', { text: 'Hello' });
  await game.dither();
  await game.dither();
  await game.do(guest, 'POST', '/resignation');

  // A new table fails here until the guest has a row in it, and below until it is merged.
  const lists = features.flatMap(({ playerData }) => Object.values(playerData?.exports ?? {}));
  expect(await tablesWith(guest)).toEqual(
    expect.arrayContaining(lists.flatMap(({ tables }) => tables.map(getTableName))),
  );
  expect((await world.post('/sessions', undefined, guest)).status).toBe(201);
  const before = (await world.get('/players/me/export', { as: guest })).body;

  expect(await mergeFully(world, ada, guest)).toBe(1);
  expect(await tablesWith(guest)).toEqual(['merges']);
  const after = (await world.get('/players/me/export', { as: ada })).body;
  const { exportedAt, player, devices, mergedPlayers, links, passkeys, rankings, history, ...moved } = before;
  expect(after).toMatchObject({ ...moved, player: { name: 'P4' }, links: [], passkeys: [] });
  expect(after.mergedPlayers.map(({ id }) => id).sort()).toEqual([guest.id, earlier.id].sort());
  expect(lineup(await game.read())).toEqual([['P4'], ['P2', 'P3']]);
  expect(await club.notices(bob)).toContain('invited by P4');

  for (const as of [guest, first, earlier]) {
    expect((await world.get('/players/me', { as })).body.id).toBe(ada.id);
    expectProblem(await world.call('DELETE', '/players/me', { as }), 403, 'forbidden');
  }
  expectProblem(await world.post('/sessions', undefined, guest), 401, 'unauthorized');
  expectProblem(await world.post('/sessions/link', undefined, link), 401, 'unauthorized');

  const merged = await dump();
  for (const again of [guest, ada]) expect((await merge(world, ada, again)).body).toEqual({ done: true });
  expect(await dump()).toEqual(merged);
  await world.call('DELETE', '/players/me', { as: ada });
  for (const gone of [ada, guest]) expect(await tablesWith(gone)).toEqual([]);
});

test('both tokens need full powers, and neither player may be banned', async () => {
  const { world, ada, guest } = await twoPlayers();
  const siteOf = async (as) => (await world.post('/sessions/site', as, { site: 'https://blog.test' })).body;
  await expectRefusal(world, await siteOf(ada), guest, 403, 'forbidden', /This token can only play/);
  await expectRefusal(world, ada, await siteOf(guest), 403, 'forbidden', /in the body can only play/);
  await expectRefusal(world, ada, { token: 'sb_nobody' }, 404, 'not_found', /in the body is unknown/);
  await expectRefusal(world, ada, {}, 400, 'invalid_request', /"token" is missing/);
  await world.admin('PATCH', `/players/${guest.id}`, { banned: true });
  await expectRefusal(world, ada, guest, 409, 'conflict', /banned the other player/);
  await expectRefusal(world, guest, ada, 403, 'banned');
});

test.each(['ada', 'guest'])("%s's token is checked again in the first write", async (name) => {
  const scene = await twoPlayers();
  const fault = beforeFirstWrite(() =>
    rows(`update sessions set play_only = 1 where player_id = ?`, scene[name].id),
  );
  expectProblem(await merge(scene.world, scene.ada, scene.guest, { fault }), 403, 'forbidden');
  expect(await tablesWith(scene.guest)).toEqual(['players', 'sessions']);
});

test('of two opposite merges at once, one happens', async () => {
  const { world, ada, guest } = await twoPlayers();
  const fault = beforeFirstWrite(() => mergeFully(world, guest, ada));
  expectProblem(await merge(world, ada, guest, { fault }), 503, 'unavailable');
  expect(await rows('select name from players')).toEqual([{ name: 'Guest' }]);
});

test('a solve that a merge overtakes can be sent again', async () => {
  const { world, ada, guest } = await twoPlayers();
  const solve = { as: guest, body: { moves: await world.solution() } };
  const fault = beforeFirstWrite(() => mergeFully(world, ada, guest));
  expectProblem(
    await world.call('POST', `/puzzles/${TODAY}/scores`, { ...solve, fault }),
    503,
    'unavailable',
  );
  await world.call('POST', `/puzzles/${TODAY}/scores`, solve);
  expect(await world.ranking('daily')).toEqual([[1, 'Ada', 60]]);
});

test("too many devices cost the other player's first, and never either token of the request", async () => {
  const { world, ada, guest } = await twoPlayers();
  for (const [{ id }, at] of [
    [ada, 1],
    [guest, 2],
  ]) {
    await rows(
      `with recursive device (n) as (select 1 union all select n + 1 from device where n < 99)
      insert into sessions (hash, player_id, created_at) select ?1 || n, ?1, ?2 + n from device`,
      id,
      world.now() + 1000 * at,
    );
  }
  await mergeFully(world, ada, guest);
  const { sessions } = (await world.get('/players/me/sessions', { as: ada })).body;
  expect([sessions.length, sessions.filter(({ playOnly }) => playOnly).length]).toEqual([100, 1]);
  expect((await world.get('/players/me', { as: guest })).body.id).toBe(ada.id);
});

test('a merge keeps to the limits on leagues, and a removal outlives it', async () => {
  const { world, ada, guest } = await twoPlayers();
  const owner = await world.player();
  const leagues = [];
  for (let n = 0; n < 21; n++) {
    const as = n < 11 ? ada : guest;
    leagues.push((await world.post('/leagues', as, { name: `League ${n}` })).body.id);
    await world.call('PUT', `/leagues/${leagues[n]}/members/me`, { as });
  }
  await expectRefusal(world, ada, guest, 409, 'conflict', /own more than 20 leagues/);
  await rows('update leagues set owner_id = ? where id = ?', owner.id, leagues[0]);
  await expectRefusal(world, ada, guest, 409, 'conflict', /in more than 20 leagues/);

  for (const as of [ada, guest]) await world.solve(as, 0, TODAY, { league: leagues[0] });
  await world.call('DELETE', `/leagues/${leagues[0]}/members/${guest.id}`, { as: owner });
  await mergeFully(world, ada, guest);
  expect(await world.ranking(`daily?league=${leagues[0]}`)).toEqual([]);
  expect(await rows('select count(*) as n from league_members where not removed')).toEqual([{ n: 20 }]);
});

test('a game that is not over is refused, and two seats in a finished one become one', async () => {
  const club = await createClub(3);
  const [ada, guest, cy] = club.people;
  const game = await club.create([1, 2]);
  await game.invite(ada, 3, cy);
  await game.join(cy);
  await game.invite(ada, 2, guest);
  await expectRefusal(club.world, ada, guest, 409, 'conflict', /Decline the invitation/);
  await game.join(guest);
  await game.do(ada, 'POST', '/start');
  await expectRefusal(club.world, ada, guest, 409, 'conflict', /team game that is not over/);
  await game.dither();
  await game.dither();
  await game.do(ada, 'POST', '/resignation');
  await mergeFully(club.world, ada, guest);
  const page = await game.read(ada);
  expect(lineup(page)).toEqual([['P1'], ['-', 'P3']]);
  expect(page.turns.map(({ player }) => player.name)).toEqual(['P1', 'P1']);
});

test('a race that is being run is refused, and of two results in one race the better stays', async () => {
  const room = await openRoom(['Ada', 'Guest']);
  const [ada, guest] = room.racers;
  const moves = await room.start();
  await expectRefusal(room.world, ada, guest, 409, 'conflict', new RegExp(`room ${room.code}`));
  guest.move(moves);
  ada.giveUp();
  const { id } = await room.result();
  await mergeFully(room.world, ada, guest);
  expect(summary((await room.world.get(`/rooms/races/${id}`)).body)).toEqual([[1, 'Ada', 'finished']]);
});

test('a merge keeps no more solves of a puzzle than one player may have', async () => {
  const { world, ada, guest } = await twoPlayers();
  await world.start(guest);
  for (const [at, extra] of [60, 50, 40, 30, 20, 10].entries()) {
    world.wait(10_000);
    await world.solve(at % 2 ? guest : ada, extra);
  }
  await mergeFully(world, ada, guest);
  expect(await scoresOf(ada)).toEqual([
    [120, 10_000, null, 0],
    [90, null, 'retry', 0],
    [80, null, 'retry', 0],
    [70, null, 'retry', 0],
  ]);
});

test('hidden moves stay hidden whoever sent them first, and do not displace a longer solve', async () => {
  const { world, ada, guest } = await twoPlayers();
  for (const as of [ada, guest]) {
    await world.solve(as);
    world.wait(1000);
  }
  const [{ id }] = await rows(`select ${SCORE_ID} from scores where player_id = ?`, guest.id);
  await world.admin('PATCH', `/players/${guest.id}/scores/${id}`, { hidden: true });
  await world.solve(guest, 10);
  await mergeFully(world, ada, guest);
  expect(await scoresOf(ada)).toEqual([
    [60, null, 'not_started', 2],
    [70, null, 'retry', 0],
  ]);
  expect(await world.ranking('daily')).toEqual([[1, 'Ada', 70]]);
});

test('at any stage of thinning, a merge gives the same result', async () => {
  const stages = new Set();
  for (let runs = 0; !stages.has('2 kept, 0 left'); runs++) {
    const { world, ada, guest } = await twoPlayers({ vars: { KEEP_DAYS: '1', THINNING_WRITES_A_DAY: '16' } });
    const bob = await world.player('Bob');
    for (const [as, extra] of [
      [guest, 10],
      [ada, 40],
      [bob, 20],
    ]) {
      await world.start(as);
      world.wait(10_000);
      await world.solve(as, extra);
    }
    world.wait(3 * DAY);
    for (let n = 0; n < runs; n++) {
      await rows('update thinning set written = 0');
      await world.upkeep();
    }
    const count = async (table) => (await rows(`select 1 from ${table} where player_id <> ?`, bob.id)).length;
    stages.add(`${await count('packed_scores')} kept, ${await count('scores')} left`);
    await mergeFully(world, ada, guest);
    expect((await world.get(`/players/${ada.id}`)).body.history).toMatchObject([
      { moveCount: 70, timeMs: 10_000 },
    ]);
    expect(await world.ranking('daily?date=2026-12-25')).toEqual([
      [1, 'Ada', 70],
      [2, 'Bob', 80],
    ]);
    expect(await world.ranking('all-time')).toEqual([
      [1, 'Ada', 86],
      [2, 'Bob', 75],
    ]);
  }
  expect(stages).toContain('1 kept, 1 left');
});

test('five years of play and thousands of races move in steps of a bounded size', async () => {
  const { world, ada, guest } = await twoPlayers();
  await world.solve(guest);
  await rows('update players set created_at = created_at - ? where id = ?', 5 * 366 * DAY, guest.id);
  const upTo = (last) =>
    `with recursive series (n) as (select 1 union all select n + 1 from series where n < ${last})`;
  await rows(`${upTo(5 * 365)}, days (day) as (select date('2026-12-25', '-' || n || ' days') from series)
    insert into puzzles (id, date, week, difficulty, seed, solution, width, height, tiles, par, ends_at, closes_at)
    select day || '-' || difficulty, day, strftime('%Y-W%W', day), difficulty, seed, solution, 4, 4, tiles, par, 0, 0
    from days, (select * from puzzles where id = '${TODAY}')`);
  await rows(
    `insert into scores (player_id, puzzle_id, moves_hash, id, move_count, points, time_ms, created_at, moves)
    select ?, id, 'h', id, 500, 20, 90000, 0, 'U' from puzzles where date < '2026-12-25'`,
    guest.id,
  );
  await completePlays(rows);
  await rows(
    `${upTo(2500)} insert into race_results select n, ?, 1, 'finished', 9000, n, 'U' from series`,
    guest.id,
  );
  const moved = async (table) =>
    (await rows(`select count(*) as n from ${table} where player_id = ?`, ada.id))[0].n;

  await merge(world, ada, guest);
  expect([await moved('scores'), await moved('race_results')]).toEqual([180, 1000]);
  await mergeFully(world, ada, guest);
  expect(await tablesWith(guest)).toEqual(['merges']);
  expect((await world.get('/today', { as: ada })).body.player.streak).toBe(5 * 365 + 1);
  expect(await world.ranking('all-time')).toEqual([[1, 'Ada', 100 + 20 * 5 * 365]]);
});

/** A merge that has moved today's solve, and not yet one of a year ago. */
async function halfMerged(vars?) {
  const { world, ada, guest } = await twoPlayers({ at: '2025-12-25T12:00:00Z', vars });
  const league = (await world.post('/leagues', ada, { name: 'Club' })).body.id;
  for (const puzzle of ['2025-12-25-normal', TODAY]) {
    world.travel(`${puzzle.slice(0, 10)}T12:00:00Z`);
    await world.start(guest, puzzle);
    await world.solve(guest, 0, puzzle, { league });
  }
  expect((await merge(world, ada, guest)).body).toEqual({ done: false });
  expect(await world.ranking('all-time')).toEqual([[1, 'Ada', 100]]);
  return { world, ada, guest };
}

test('during a merge, neither player can enter another', async () => {
  const { world, ada, guest } = await halfMerged();
  const third = await world.player();
  await expectRefusal(world, ada, third, 409, 'conflict', /still under way/);
  await expectRefusal(world, third, ada, 409, 'conflict', /still under way/);
  expectProblem(await world.admin('PATCH', `/players/${guest.id}`, { banned: false }), 404, 'not_found');
});

test('the hourly job finishes an abandoned merge', async () => {
  const { world, guest } = await halfMerged({ KEEP_DAYS: '1' });
  for (let hours = 0; hours < 4; hours++) await world.upkeep();
  expect(await rows('select id from players where id = ?', guest.id)).toEqual([]);
  expect((await world.get('/rankings/daily?date=2025-12-25')).body).toMatchObject({
    entries: [{ player: { name: 'Ada' } }],
  });
});

test('an export during a merge is never a part of the data', async () => {
  const { world, ada } = await halfMerged();
  const exportMe = () => world.get('/players/me/export', { as: ada });
  expectProblem(await exportMe(), 503, 'unavailable', /being merged/);
  expect((await exportMe()).body.scores).toHaveLength(2);
});

test('a ban during a merge covers what moves later, and lifting it restores all', async () => {
  const { world, ada } = await halfMerged();
  await world.admin('PATCH', `/players/${ada.id}`, { banned: true });
  for (let hours = 0; hours < 2; hours++) await world.upkeep();
  expect(await rows('select * from entries')).toEqual([]);
  await world.admin('PATCH', `/players/${ada.id}`, { banned: false });
  expect(await world.ranking('all-time')).toEqual([[1, 'Ada', 200]]);
  await expectCountsToMatch();
});

test('a deletion during a merge erases both players, and a step that it overtakes moves nothing', async () => {
  const { world, ada, guest } = await halfMerged();
  const fault = beforeFirstWrite(() => world.call('DELETE', '/players/me', { as: ada }));
  await merge(world, ada, guest, { fault });
  // The hourly job erases the player who was being merged.
  await world.upkeep();
  for (const gone of [ada, guest]) expect(await tablesWith(gone)).toEqual([]);
  await expectCountsToMatch();
});
