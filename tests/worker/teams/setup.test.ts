import { expect, test } from 'vitest';
import { dump, expectProblem, rows } from '../world.ts';
import { createClub, lineup } from './club.ts';

const DAY = 86_400_000;

test('a game takes its settings as people write them, and refuses those out of range', async () => {
  const { world, people } = await createClub(1);
  const create = (body) => world.post('/games', people[0], body);
  expect((await create({ teamSizes: '2:2' })).body.settings).toEqual({
    type: 'team',
    teamSizes: [2, 2],
    width: 4,
    height: 4,
    difficulty: 'normal',
    movesPerTurn: 5,
    turnSeconds: 86_400,
    onMissedTurn: 'skip',
  });
  expect((await create({ teamSizes: ' 3 v 4' })).body.settings.teamSizes).toEqual([3, 4]);
  expect((await create({ type: 'ZEN', teamSizes: 5 })).body.settings).toMatchObject({
    type: 'zen',
    teamSizes: [5],
  });
  for (const [body, cause] of [
    [{ teamSizes: [1, 1] }, /between 3 and 16/],
    [{ teamSizes: [8, 9] }, /between 3 and 16/],
    [{ teamSizes: [0, 4] }, /from 1 to 16/],
    [{ teamSizes: [1, 1, 1] }, /at most 2/],
    [{ type: 'zen', teamSizes: [2, 2] }, /one size for a Zen game/],
    [{ teamSizes: [3], turnSeconds: 29 }, /turnSeconds/],
    [{ teamSizes: [3], turnSeconds: 7 * 86_400 + 1 }, /turnSeconds/],
    [{}, /"teamSizes" is missing/],
  ]) {
    expectProblem(await create(body), 400, 'invalid_request', cause);
  }
});

test('a rating is the average of the last 20 first solves, and nobody plays without one', async () => {
  const { world, people, create } = await createClub(1);
  const novice = await world.player('Novice');
  expectProblem(await world.post('/games', novice, { teamSizes: [3] }), 403, 'unrated', /daily puzzle first/);
  const game = await create([3]);
  await game.invite(people[0], 2, novice);
  expectProblem(await game.join(novice), 403, 'unrated', /daily puzzle first/);

  const rating = async () => (await world.get('/games/mine', { as: novice })).body.rating;
  expect(await rating()).toBeNull();
  for (let day = 1; day <= 21; day++) {
    const id = `2027-01-${String(day).padStart(2, '0')}-normal`;
    world.travel(`${id.slice(0, 10)}T12:00:00Z`);
    // The first is worth 20 and the second 50. The others reach par, and no second try counts.
    await world.solve(novice, { 1: 600, 2: 60 }[day] ?? 0, id);
    if (day <= 2) await world.solve(novice, 0, id);
  }
  expect(await rating()).toBe((50 + 19 * 100) / 20);
  expect((await game.join(novice)).body.teams[0].slots[1].rating).toBe(97.5);
});

test('an invitation reserves a slot, and is reminded, declined, withdrawn or accepted', async () => {
  const club = await createClub(3);
  const [ada, bob, cy] = club.people;
  const game = await club.create([1, 2]);
  expect(lineup(await game.invite(ada, 2, bob))).toEqual([['P1'], ['(P2)', '-']]);
  expectProblem(
    await game.call(ada, 'PUT', '/slots/2/invitation', { playerId: cy.id }),
    409,
    'conflict',
    /reserved/,
  );
  expectProblem(
    await game.call(ada, 'PUT', '/slots/3/invitation', { playerId: bob.id }),
    409,
    'conflict',
    /already/,
  );
  expectProblem(await game.call(ada, 'PUT', '/slots/3/invitation', { playerId: 'nobody' }), 404, 'not_found');
  expectProblem(await game.call(ada, 'PUT', '/slots/4/invitation', {}), 404, 'not_found', /1 to 3/);
  expect(await club.waiting(bob)).toEqual({ turns: [], invitations: [game.id], unread: 1 });

  await club.world.post('/games/notices/read', bob);
  expect((await club.waiting(bob)).unread).toBe(0);
  await game.do(ada, 'POST', '/slots/2/invitation/reminder');
  expect([(await club.waiting(bob)).unread, await club.notices(bob)]).toEqual([1, ['invited by P1']]);

  expect(lineup(await game.do(bob, 'DELETE', '/players/me'))).toEqual([['P1'], ['-', '-']]);
  expect(await club.waiting(bob)).toEqual({ turns: [], invitations: [], unread: 0 });
  await game.invite(ada, 2, cy);
  club.world.wait(1);
  await game.do(ada, 'DELETE', '/slots/2/invitation');
  expectProblem(await game.join(cy), 409, 'conflict', /no slot on offer/);
  expect(await club.notices(cy)).toEqual(['withdrawn by P1', 'invited by P1']);

  await game.invite(ada, 3, bob);
  expect(lineup((await game.join(bob)).body)).toEqual([['P1'], ['-', 'P2']]);
  expect(await club.notices(ada)).toEqual(['joined by P2', 'declined by P2']);
});

test('a link admits one player, and only the master sees its code', async () => {
  const club = await createClub(3);
  const [ada, bob, cy] = club.people;
  const game = await club.create([3]);
  const codeOf = async (slot) => (await game.invite(ada, slot)).teams[0].slots[slot - 1].invitation.code;
  const code = await codeOf(2);
  expect(await codeOf(2)).toBe(code);
  expect(JSON.stringify(await game.read(bob))).not.toContain(code);
  expect(lineup((await game.join(bob, ` ${code.toUpperCase()}`)).body)).toEqual([['P1', 'P2', '-']]);
  expectProblem(await game.join(cy, code), 404, 'not_found', /used/);
  expect(lineup(await game.do(cy, 'DELETE', `/players/me?code=${await codeOf(3)}`))).toEqual([
    ['P1', 'P2', '-'],
  ]);
  expect(await club.notices(ada)).toContain('declined by P3');
});

test('an offer stands in the waiting room, holds to its terms, mixes with invitations and closes when full', async () => {
  const club = await createClub(4);
  const { world } = club;
  const [ada, bob, cy, di] = club.people;
  const weak = await world.player('Weak');
  await world.solve(weak, 60);
  const game = await club.create([2, 2]);
  const waitingRoom = async (query = '') =>
    (await world.get(`/games${query}`)).body.games.map(({ offer }) => offer);

  await game.invite(ada, 2, bob);
  expectProblem(await game.call(ada, 'PUT', '/offer', { slots: 3 }), 409, 'conflict', /3 against 2/);
  expectProblem(
    await game.call(ada, 'PUT', '/offer', { slots: 1, comment: 'fuck off' }),
    422,
    'invalid_text',
  );
  await game.do(ada, 'PUT', '/offer', { slots: 2, minSolved: 2 });
  expectProblem(await game.join(cy), 403, 'forbidden', /asks for 2 .* you have 1/);
  await game.do(ada, 'DELETE', '/offer');
  expect(await waitingRoom()).toEqual([]);

  await game.do(ada, 'PUT', '/offer', { slots: 2, minRating: 60, comment: ' Lunch\r\nbreak <b> ' });
  const offer = { slots: 2, minRating: 60, maxRating: 100, minSolved: 0, comment: 'Lunch break <b>' };
  expect([await waitingRoom(), await waitingRoom('?type=zen')]).toEqual([[offer], []]);
  expectProblem(await game.call(ada, 'PUT', '/slots/3/invitation', {}), 409, 'conflict', /offer needs/);
  expectProblem(await game.join(weak), 403, 'forbidden', /60 to 100, and yours is 50/);
  await game.join(cy);
  await game.join(cy);
  expect(await waitingRoom()).toEqual([{ ...offer, slots: 1 }]);
  expect(lineup((await game.join(di)).body)).toEqual([
    ['P1', '(P2)'],
    ['P3', 'P4'],
  ]);
  expect(await waitingRoom()).toEqual([]);
});

test('ten players who grab the last slot at once fill one slot', async () => {
  const club = await createClub(12);
  const [ada, bob, ...crowd] = club.people;
  const game = await club.create([3]);
  await game.do(ada, 'PUT', '/offer', { slots: 2 });
  await game.join(bob);
  const replies = await Promise.all(crowd.map((player) => game.join(player)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, ...Array(9).fill(409)]);
  const winner = crowd[replies.findIndex(({ status }) => status === 200)];
  expect(lineup(await game.read())).toEqual([['P1', 'P2', winner.name]]);
  expect(await rows('select * from game_seats')).toHaveLength(3);
  expect((await club.notices(ada)).sort()).toEqual(['joined by P2', `joined by ${winner.name}`].sort());
});

test('a class that takes fifteen slots at once is seated, each once', async () => {
  const club = await createClub(16);
  const [ada, ...crowd] = club.people;
  const game = await club.create([8, 8]);
  await game.do(ada, 'PUT', '/offer', { slots: 15 });
  const join = async (player) => ((await game.join(player)).status === 503 ? join(player) : undefined);
  await Promise.all(crowd.map(join));
  const seated = await game.read();
  expect(lineup(seated).flat().sort()).toEqual(club.people.map(({ name }) => name).sort());
  expect([seated.offer, seated.missing]).toEqual([null, []]);
});

test('the master arranges teams, order and handicap, with the ratings to go by', async () => {
  const club = await createClub(2);
  const [ada, bob] = club.people;
  const weak = await club.world.player('Weak');
  await club.world.solve(weak, 60);
  const game = await club.create([2, 2], { width: 4, height: 4 });
  await game.invite(ada, 2, bob);
  await game.invite(ada, 3, weak);
  await game.join(weak);
  const { code } = (await game.invite(ada, 4)).teams[1].slots[1].invitation;
  const arrange = (teams) => game.call(ada, 'PATCH', '', { teams });

  expectProblem(await arrange([[ada.id], [bob.id, code]]), 409, 'conflict', new RegExp(weak.id));
  expectProblem(
    await arrange([
      [ada.id, ada.id],
      [bob.id, code],
    ]),
    409,
    'conflict',
    /twice/,
  );
  expectProblem(await arrange([[ada.id, weak.id, bob.id], [code]]), 400, 'invalid_request', /2:2/);
  const { body } = await arrange([
    [code, weak.id],
    [bob.id, ada.id],
  ]);
  expect(lineup(body)).toEqual([
    ['(link)', 'Weak'],
    ['(P2)', 'P1'],
  ]);
  expect(body.teams.map((team) => team.averageRating)).toEqual([50, 100]);
  // 50 points are 120 moves at a par of 60.
  expect(body.suggestedHandicap).toEqual({ team: 1, moves: 60 });
  const changed = await game.do(ada, 'PATCH', '', { handicap: body.suggestedHandicap });
  expect(changed.teams.map((team) => team.handicap)).toEqual([60, 0]);
});

test('start names everything that is missing', async () => {
  const club = await createClub(2);
  const [ada, bob] = club.people;
  const game = await club.create([2, 3]);
  await game.invite(ada, 2, bob);
  await game.invite(ada, 3);
  const missing = [
    '\u2068P2\u2069 has not answered the invitation.',
    'Team 2 needs 2 more players.',
    'Team 2 has 1 unused invitation link.',
  ];
  expect((await game.read(ada)).missing).toEqual(missing);
  expectProblem(await game.call(ada, 'POST', '/start'), 409, 'conflict', new RegExp(missing.join(' ')));
});

test('a removed player stays out of the offer, a master who leaves has an heir, and deletion leaves only notices', async () => {
  const club = await createClub(3);
  const [ada, bob, cy] = club.people;
  const game = await club.gather([1, 2]);
  await game.do(ada, 'DELETE', `/players/${cy.id}`);
  await game.do(ada, 'PUT', '/offer', { slots: 1, comment: 'Anyone?' });
  expectProblem(await game.join(cy), 403, 'forbidden', /removed you/);
  expect(await club.notices(cy)).toContain('removed by P1');

  const left = await game.do(ada, 'DELETE', '/players/me');
  expect([left.me.role, left.offer, (await game.read(bob)).me.role]).toEqual(['stranger', null, 'master']);
  expectProblem(await game.call(bob, 'DELETE', '/players/me'), 409, 'conflict', /Delete the game/);
  await game.invite(bob, 1, cy);
  await game.do(bob, 'DELETE');
  expectProblem(await game.call(bob, 'GET'), 404, 'not_found');
  expect(await club.notices(cy)).toContain('deleted by P2');
  const { game_notices: _, ...rest } = await dump();
  expect(JSON.stringify(rest)).not.toContain(game.id);
});

test('a player is in 20 games at most, and one that never starts lapses after 30 days', async () => {
  const { world, people, create, notices } = await createClub(1);
  const games = [];
  for (let n = 0; n < 20; n++) games.push(await create([3]));
  expectProblem(await world.post('/games', people[0], { teamSizes: [3] }), 409, 'conflict', /20 games/);
  world.wait(30 * DAY);
  expectProblem(await games[0].call(people[0], 'GET'), 404, 'not_found');
  expect(await notices(people[0])).toEqual(['deleted']);
  await create([3]);
});

test('an inbox keeps its latest 50 notices', async () => {
  const club = await createClub(2);
  const [ada, bob] = club.people;
  let game = null;
  for (let n = 0; n < 27; n++) {
    game = await club.create([3]);
    await game.invite(ada, 2, bob);
    club.world.wait(1);
    await game.do(ada, 'DELETE');
  }
  const { notices } = (await club.world.get('/games/notices', { as: bob })).body;
  expect([notices.length, notices[0].gameId, notices[0].kind]).toEqual([50, game.id, 'deleted']);
});

test('a slot goes back to the offer that gave it, and coming back does not reset the cap on messages', async () => {
  const club = await createClub(2);
  const [ada, bob] = club.people;
  const game = await club.create([2, 2]);
  await game.do(ada, 'PUT', '/offer', { slots: 2 });
  await game.join(bob);
  await game.do(bob, 'POST', '/messages', { text: 'Hello' });
  await rows(
    `update game_seats set state = json_set(state, '$.messageCount', 250) where player_id = ?`,
    bob.id,
  );
  for (const _ of [1, 2, 3]) {
    expect((await game.do(bob, 'DELETE', '/players/me')).offer.slots).toBe(2);
    expect((await game.join(bob)).body.offer.slots).toBe(1);
  }
  expectProblem(await game.call(bob, 'POST', '/messages', { text: 'Again' }), 409, 'conflict', /250/);
});

test('a new invitation ends a removal, a link can be declined twice, and an heir is told', async () => {
  const club = await createClub(3);
  const [ada, bob, cy] = club.people;
  const game = await club.gather([3]);
  await game.do(ada, 'DELETE', `/players/${bob.id}`);
  await game.invite(ada, 2, bob);
  await game.do(bob, 'DELETE', '/players/me');
  const { code } = (await game.invite(ada, 2)).teams[0].slots[1].invitation;
  for (const _ of [1, 2]) await game.do(bob, 'DELETE', `/players/me?code=${code}`);
  await game.do(ada, 'PUT', '/offer', { slots: 1 });
  expect((await game.join(bob)).status).toBe(200);
  await game.do(ada, 'DELETE', '/players/me');
  expect(
    [await club.notices(bob), await club.notices(cy)].map((kinds) => kinds.includes('made_master')),
  ).toEqual([true, false]);
});
