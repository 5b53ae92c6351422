import { expect, test } from 'vitest';
import { verify } from '../../../shared/engine/replay.ts';
import { dump, expectProblem, rows } from '../world.ts';
import { createClub, lineup } from './club.ts';

const HOUR = 3_600_000;
/** Solved by RR. */
const NEARLY = [1, 2, 3, 4, 5, 6, 0, 7, 8];

test.each([[[1, 2]], [[3, 4]], [[8, 8]], [[5]]])('teams of %j keep their order to the end', async (sizes) => {
  const club = await createClub(sizes.reduce((a, b) => a + b));
  const game = await club.begin(sizes, { movesPerTurn: 2 });
  const rankingsBefore = [await rows('select * from entries'), await rows('select * from scores')];
  const teams = [club.people.slice(0, sizes[0]), club.people.slice(sizes[0])].slice(0, sizes.length);
  const due = (number) => {
    const team = teams[(number - 1) % teams.length];
    return team[Math.floor((number - 1) / teams.length) % team.length];
  };

  for (let number = 1; (await game.read()).status === 'running'; number++) {
    const { turn } = await game.read();
    expect([turn.number, club.people[turn.slot - 1]]).toEqual([number, due(number)]);
    if (number <= 18) expect(club.people[turn.nextSlot - 1]).toBe(due(number + 1));
    expect((await club.waiting(due(number))).turns).toEqual([game.id]);
    await (number <= 18 && number <= 9 * teams.length ? game.dither() : game.play());
  }

  const record = await game.do(undefined, 'GET', '/record');
  expect(record.result).toEqual({ winner: null, reason: 'solved' });
  expect(record.turns.map(({ player }) => player.name)).toEqual(
    record.turns.map((_, at) => due(at + 1).name),
  );
  for (const { number, moveCount } of record.teams) {
    const moves = record.turns.flatMap((turn) => (turn.team === number ? turn.moves : [])).join('');
    expect(verify({ ...record.settings, tiles: record.scramble }, moves).value).toHaveLength(moveCount);
  }
  expect([await rows('select * from entries'), await rows('select * from scores')]).toEqual(rankingsBefore);
});

test.each([
  ['equal counts draw', null, ['RR', 'RR'], { winner: null, reason: 'solved' }],
  ['a team that can no longer draw loses at once', null, ['RR', 'U'], { winner: 1, reason: 'out_of_reach' }],
  ['the other team plays on alone, and wins', null, ['RLR', 'R', 'R', 'R'], { winner: 2, reason: 'solved' }],
  [
    'it plays turn after turn',
    { team: 2, moves: 4 },
    ['RR', 'R', 'L', 'R', 'R'],
    { winner: 2, reason: 'solved' },
  ],
  ['the handicap decides', { team: 1, moves: 3 }, ['RLRR'], { winner: 1, reason: 'out_of_reach' }],
  ['the handicap levels', { team: 1, moves: 2 }, ['RLRR', 'RR'], { winner: null, reason: 'solved' }],
])('%s', async (_, handicap, turns, result) => {
  const club = await createClub(3);
  const game = await club.gather([1, 2]);
  if (handicap) await game.do(club.people[0], 'PATCH', '', { handicap });
  await game.do(club.people[0], 'POST', '/start');
  await game.deal(NEARLY);
  for (const moves of turns) await game.play(moves);
  expect(await game.read()).toMatchObject({ status: 'finished', turn: null, result });
});

test('a turn is replayed, in any spelling, and a wrong one changes nothing', async () => {
  const club = await createClub(3);
  const [ada, bob] = club.people;
  const game = await club.begin([1, 2], { movesPerTurn: 3 });
  await game.deal(NEARLY);
  const before = await dump();
  const turn = (as, body) => game.call(as, 'POST', '/turns', { number: 1, ...body });
  expectProblem(await turn(ada, { moves: 'RD' }), 422, 'illegal_move', /Move 2/);
  expectProblem(await turn(ada, { moves: 'UDUD' }), 422, 'invalid_moves', /1 to 3 moves, not 4/);
  expectProblem(await turn(ada, { moves: ' ' }), 422, 'invalid_moves', /not 0/);
  expectProblem(await turn(ada, { moves: 'R999999999' }), 413, 'too_large');
  expectProblem(await turn(ada, { moves: 'R', number: 2 }), 409, 'conflict', /Turn 1 is being played/);
  expectProblem(await turn(ada, { moves: 'R', comment: 'x'.repeat(281) }), 422, 'invalid_text', /280/);
  expectProblem(await turn(ada, { moves: 'R', comment: 'a\u202eb' }), 422, 'invalid_text', /control/);
  expectProblem(await turn(bob, { moves: 'R' }), 403, 'forbidden', /another player's/);
  expect(await dump()).toEqual(before);

  const { body } = await turn(ada, { moves: [7, 5], comment: '<i>李明</i> 👨‍👩‍👧' });
  expect(body.turns).toMatchObject([{ player: { name: 'P1' }, moves: 'RU', comment: '<i>李明</i> 👨‍👩‍👧' }]);
  expect((await turn(bob, { number: 2, moves: 'left', notation: 'tile' })).body.turns[1].moves).toBe('R');
});

test('a turn sent twice, or by two players at once, is played once', async () => {
  const club = await createClub(3);
  const [ada, bob] = club.people;
  const game = await club.begin([3]);
  await game.deal(NEARLY);
  const turn = (as, number, moves) => game.call(as, 'POST', '/turns', { number, moves, comment: 'Mine' });
  const statuses = async (...replies) => (await Promise.all(replies)).map(({ status }) => status);

  expect(await statuses(...Array.from({ length: 10 }, () => turn(ada, 1, 'U')))).toEqual(Array(10).fill(200));
  const [first, second, late] = await statuses(turn(bob, 2, 'U'), turn(bob, 2, 'R'), turn(ada, 2, 'D'));
  expect([[first, second].sort(), [403, 409].includes(late)]).toEqual([[200, 409], true]);
  expect(await statuses(turn(ada, 1, 'up'))).toEqual([200]);
  const { turns, teams } = await game.read();
  expect(turns.map(({ player, comment }) => [player.name, comment])).toEqual([
    ['P1', 'Mine'],
    ['P2', 'Mine'],
  ]);
  expect(teams[0].moveCount).toBe(2);
});

test('a change whose commit was not heard of is stored once, even if another slips in before the retry', async () => {
  const club = await createClub(3);
  const [ada, bob] = club.people;
  const game = await club.begin([3]);
  let tries = 0;
  const fault = async (batch) => {
    if (!batch.some(({ sql }) => sql.includes('insert into "games"'))) return undefined;
    if (++tries === 1) return { after: 'Network connection lost' };
    await game.do(bob, 'POST', '/messages', { text: 'Meanwhile' });
  };
  const reply = await club.world.call('DELETE', `/games/${game.id}/players/me`, { as: ada, fault });
  expect([reply.status, tries, lineup(reply.body)]).toEqual([200, 2, [['-', 'P2', 'P3']]]);
});

test('a missed deadline skips the player, and a team that keeps missing has walked away', async () => {
  const club = await createClub(3);
  const [ada, bob] = club.people;
  const game = await club.begin([1, 2]);
  club.world.wait(HOUR - 1);
  expect((await game.read()).turn.number).toBe(1);
  club.world.wait(1);
  expectProblem(await game.call(ada, 'POST', '/turns', { number: 1, moves: 'U' }), 409, 'conflict', /Turn 2/);
  expect(await game.read(bob)).toMatchObject({
    turn: { slot: 2 },
    turns: [{ skipped: true, player: { id: ada.id } }],
  });
  for (let miss = 2; miss <= 3; miss++) {
    await game.dither();
    club.world.wait(HOUR);
  }
  expect((await game.read()).result).toEqual({ winner: 2, reason: 'abandoned' });
});

test('with nobody playing, a game ends without a winner', async () => {
  const club = await createClub(3);
  const game = await club.begin([1, 2]);
  while ((await game.read()).status === 'running') club.world.wait(HOUR);
  expect((await game.read()).result).toEqual({ winner: null, reason: 'abandoned' });
});

test.each([
  [[1, 2], 2],
  [[3], null],
])('where it is so set, a missed deadline loses a game of %j', async (sizes, winner) => {
  const club = await createClub(3);
  const game = await club.begin(sizes, { onMissedTurn: 'lose' });
  club.world.wait(HOUR);
  expect((await game.read()).result).toEqual({ winner, reason: 'missed_turn' });
  expect(await club.notices(club.people[2])).toContain('ended');
});

test('a game ends after a year, or after 500 turns of a team', async () => {
  const club = await createClub(3);
  const slow = await club.begin([3], { turnSeconds: 7 * 86_400 });
  for (let week = 1; week <= 53; week++) {
    await slow.dither();
    club.world.wait(7 * 24 * HOUR - 1);
  }
  expect((await slow.read()).result).toEqual({ winner: null, reason: 'too_long' });

  const long = await club.begin([3]);
  await rows(`update games set state = json_set(state, '$.teams[0].turns', 498) where id = ?`, long.id);
  expect((await long.dither()).result).toBeNull();
  expect((await long.dither()).result).toEqual({ winner: null, reason: 'too_long' });
});

test('any member resigns for the team', async () => {
  const club = await createClub(3);
  const game = await club.begin([1, 2]);
  for (const _ of [1, 2])
    expect((await game.do(club.people[2], 'POST', '/resignation')).result).toEqual({
      winner: 1,
      reason: 'resigned',
    });
  expect(await club.notices(club.people[1])).toContain('ended by P3');
});

test('the master replaces a player who has vanished, but no other, and nobody changes sides', async () => {
  const club = await createClub(5);
  const [ada, bob, cy, di, ed] = club.people;
  const game = await club.begin([2, 2]);
  const invite = (slot, guest) => game.call(ada, 'PUT', `/slots/${slot}/invitation`, { playerId: guest.id });
  club.world.wait(1);
  await game.dither();
  expectProblem(await invite(3, ed), 409, 'conflict', /not vanished/);

  // Half a turn without a look makes it possible, and coming back undoes it.
  club.world.wait(HOUR / 2 + 1);
  expect((await invite(3, ed)).status).toBe(200);
  await game.read(cy);
  expectProblem(await game.join(ed), 409, 'conflict');

  club.world.wait(HOUR / 2);
  expect((await invite(3, ed)).status).toBe(200);
  expect((await game.read(ed)).teams.map((team) => team.tiles)).toEqual([null, null]);
  const { body } = await game.join(ed);
  expect([lineup(body)[1], body.teams[1].moveCount]).toEqual([['P5', 'P4'], 0]);
  expect((await game.read(cy)).teams[1].tiles).toBeNull();
  expect(await club.notices(cy)).toContain('removed by P1');

  await game.do(bob, 'DELETE', '/players/me');
  expectProblem(await invite(2, cy), 409, 'conflict', /change sides/);
  const order = [];
  for (let n = 0; n < 4; n++) order.push((await game.dither()).turns.at(-1).player.id);
  expect(order).toEqual([ada.id, di.id, ada.id, ed.id]);
});

test('a player who comes back after a missed turn can no longer be replaced', async () => {
  const club = await createClub(4);
  const [ada, bob, , di] = club.people;
  const game = await club.begin([1, 2]);
  await game.dither();
  club.world.wait(HOUR);
  const { teams } = await game.invite(ada, 2);
  await game.read(bob);
  expect((await game.read()).teams[1].slots[0]).toMatchObject({ vanished: false, invitation: null });
  expectProblem(await game.join(di, teams[1].slots[0].invitation.code), 404, 'not_found');
});

test('a master who misses two turns hands over, and can then be replaced', async () => {
  const club = await createClub(4);
  const [ada, bob, , di] = club.people;
  const game = await club.begin([3]);
  club.world.wait(HOUR);
  await game.dither();
  expect((await game.dither()).teams[0].slots[0].master).toBe(true);
  club.world.wait(HOUR);
  await game.invite(bob, 1, di);
  expect(lineup((await game.join(di)).body)).toEqual([['P4', 'P2', 'P3']]);
  expect(await club.notices(bob)).toContain('made_master');
  expect((await game.read(ada)).me.role).toBe('stranger');
});

test('leaving is safe to repeat, even when it ends the game', async () => {
  const club = await createClub(3);
  const game = await club.begin([1, 2]);
  for (const _ of [1, 2])
    expect((await game.do(club.people[0], 'DELETE', '/players/me')).result).toEqual({
      winner: 2,
      reason: 'abandoned',
    });
});

test('a retry key tells a message that is sent again from one that is said again', async () => {
  const club = await createClub(3);
  const game = await club.begin([3]);
  for (const [text, key] of [['yes', 'a'], ['no', 'b'], ['yes', 'a'], ['yes', 'c'], ['ok'], ['hm'], ['ok']]) {
    const headers = key ? { 'Idempotency-Key': key } : {};
    await club.world.call('POST', `/games/${game.id}/messages`, {
      as: club.people[0],
      body: { text },
      headers,
    });
    club.world.wait(1000);
  }
  expect((await game.read(club.people[1])).messages.map(({ text }) => text)).toEqual([
    'yes',
    'no',
    'yes',
    'ok',
    'hm',
  ]);
});

test('a comment on a turn is filtered, as anyone will read it, and "last seen" does not tell who spoke', async () => {
  const club = await createClub(3);
  const [ada, bob] = club.people;
  const game = await club.begin([1, 2]);
  const turn = { number: 1, moves: 'U', comment: 'oh fuck' };
  expectProblem(await game.call(ada, 'POST', '/turns', turn), 422, 'invalid_text');
  const before = await game.read();
  club.world.wait(1234);
  await game.do(bob, 'POST', '/messages', { text: 'oh fuck', to: 'team' });
  expect(await game.read()).toEqual(before);
});

test('a player who is deleted or banned stalls nothing, and their name and words go', async () => {
  const club = await createClub(4);
  const { world } = club;
  const [ada, bob, cy, di] = club.people;
  const game = await club.begin([2, 2], { onMissedTurn: 'lose' });
  await game.dither({ comment: 'By Ada' });
  await game.do(ada, 'POST', '/messages', { text: 'Ada says' });
  await game.do(cy, 'POST', '/messages', { text: 'Cy says' });
  expect((await world.get('/players/me/export', { as: ada })).body).toMatchObject({
    games: [{ id: game.id, role: 'player', slot: 1, rating: 100 }],
    gameTurns: [{ number: 1 }],
    gameMessages: expect.arrayContaining([expect.objectContaining({ text: 'By Ada' })]),
  });

  await world.admin('PATCH', `/players/${cy.id}`, { banned: true });
  await world.call('DELETE', '/players/me', { as: ada });
  expect(JSON.stringify(await dump())).not.toMatch(new RegExp(`${ada.id}|Ada`));
  const seen = await game.read(bob);
  expect(seen).toMatchObject({
    me: { role: 'master' },
    turn: { number: 2, slot: 4, nextSlot: 2 },
    turns: [{ player: null, comment: null, skipped: false }],
    messages: [],
  });
  expect((await club.waiting(di)).turns).toEqual([game.id]);
  expect((await game.read(cy)).teams[1].tiles).toBeNull();

  await world.call('DELETE', '/players/me', { as: di });
  expect((await game.read()).result).toEqual({ winner: 1, reason: 'abandoned' });
});

test('lists put my turn first, filter by type, and go page by page', async () => {
  const club = await createClub(4);
  const { world } = club;
  const [ada, bob] = club.people;
  const made = {};
  const make = async (name, game) => {
    made[game.id] = name;
    world.wait(1000);
    return game;
  };
  await make('my turn', await club.begin([3]));
  await (await make('over', await club.begin([1, 2]))).playOut();
  await (await make('running', await club.begin([1, 2]))).dither();
  await make('setup', await club.create([3]));
  await (await make('invited', await club.create([3], {}, bob))).invite(bob, 2, ada);

  async function names(path, as?) {
    const found = [];
    for (let cursor = ''; cursor !== null; ) {
      const { body } = await world.get(`${path}limit=1&cursor=${cursor}`, { as });
      found.push(...body.games.map(({ id }) => made[id]));
      cursor = body.next;
    }
    return found;
  }
  expect(await names('/games/mine?', ada)).toEqual(['my turn', 'invited', 'running', 'setup', 'over']);
  expect(await names('/games?list=running&')).toEqual(['running', 'my turn']);
  expect(await names('/games?list=running&type=Zen&')).toEqual(['my turn']);
  expect(await names('/games?list=finished&type=team&')).toEqual(['over']);
  expect((await world.get('/games/status', { as: ada })).usage).toMatchObject({
    roundTrips: 2,
    rowsWritten: 0,
  });
});
