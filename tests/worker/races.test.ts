import { env } from 'cloudflare:workers';
import { describe, expect, test } from 'vitest';
import { replay } from '../../shared/engine/replay.ts';
import { hears, openRoom, summary } from './race-track.ts';
import { createWorld, dump, expectProblem, rows } from './world.ts';

describe('a room', () => {
  test('is created with its settings, and found by its code in any case or spacing', async () => {
    const world = await createWorld();
    const ada = await world.player('Ada');
    const settings = { width: 3, height: 5, difficulty: 'hard', timeLimitSeconds: 45 };
    const { status, body } = await world.post('/rooms', ada, { ...settings, difficulty: 'HARD' });
    expect([status, body]).toEqual([
      201,
      { code: expect.stringMatching(/^[0-9A-Z]{6}$/), settings, state: 'free', online: 0 },
    ]);
    const typed = `${body.code.slice(0, 3)}%20-${body.code.slice(3)}`.toLowerCase();
    expect((await world.get(`/rooms/${typed}`)).body).toEqual(body);

    expectProblem(await world.post('/rooms', undefined, {}), 401, 'unauthorized');
    expectProblem(await world.post('/rooms', ada, { width: 11 }), 400, 'invalid_request', /2 to 10/);
    expectProblem(
      await world.post('/rooms', ada, { timeLimitSeconds: 1 }),
      400,
      'invalid_request',
      /10 to 3600/,
    );
    for (const path of ['/rooms/ZZZZZZ', '/rooms/short', '/rooms/races/none'])
      expectProblem(await world.get(path), 404, 'not_found');
    expectProblem(
      await world.get('/rooms/ZZZZZZ/socket', { headers: { Upgrade: 'websocket' } }),
      404,
      'not_found',
    );
    expectProblem(await world.get(`/rooms/${body.code}/socket`), 400, 'invalid_request', /WebSocket/);
    const head = await world.call('HEAD', `/rooms/${body.code}/socket`, {
      headers: { Upgrade: 'websocket' },
    });
    expect(head.status).toBe(400);
  });

  test('a player may have ten open', async () => {
    const world = await createWorld();
    const ada = await world.player('Ada');
    for (let made = 0; made < 10; made++) expect((await world.post('/rooms', ada, {})).status).toBe(201);
    expectProblem(await world.post('/rooms', ada, {}), 409, 'conflict', /10 rooms/);
  });

  test('the operator can switch races off', async () => {
    const world = await createWorld({ vars: { RACES: 'Off' } });
    expectProblem(await world.post('/rooms', await world.player(), {}), 404, 'switched_off');
    for (const path of ['/rooms/K7Q2XM', '/rooms/K7Q2XM/socket', '/rooms/races/any'])
      expectProblem(await world.get(path), 404, 'switched_off');
  });

  test('shows who is online, by number and by name, and passes to another when its host leaves', async () => {
    const room = await openRoom();
    const [ada, bob] = room.racers;
    await room.join(await room.world.player('Cy'), true);
    await room.join();
    const { people, hostId } = await bob.sees(({ online }) => online === 4);
    expect(people.map(({ name, watching }) => [name, watching])).toEqual([
      ['Ada', false],
      ['Bob', false],
      ['Cy', true],
    ]);
    expect(hostId).toBe(ada.id);
    bob.send({ type: 'start' });
    expect((await bob.next('error')).code).toBe('forbidden');

    ada.close();
    expect((await bob.sees(({ online }) => online === 3)).hostId).toBe(bob.id);
    bob.send({ type: 'configure', settings: { width: 2 } });
    await bob.sees(({ settings }) => settings.width === 2);
    await room.join(ada);
    expect((await bob.sees(({ online }) => online === 4)).hostId).toBe(ada.id);
  });

  test("a player's second window replaces the first", async () => {
    const room = await openRoom(['Ada']);
    const [first] = room.racers;
    const second = await room.join(first);
    expect([(await first.next('error')).code, await first.closed()]).toEqual(['replaced', 4000]);
    expect(second.room.online).toBe(1);
  });

  test('holds 100 racers, keeps the seat of one who drops, and tells the next that it is full', async () => {
    const room = await openRoom(Array.from({ length: 100 }, (_, at) => `Racer ${at}`));
    const late = await room.world.player('Late');
    const knock = async () => {
      const client = await room.connect();
      client.send({ type: 'hello', token: late.token });
      return [await client.next('error'), await client.closed()];
    };
    const full = [
      { type: 'error', code: 'room_full', detail: expect.stringMatching(/full.*100 racers/) },
      4000,
    ];
    expect(await knock()).toEqual(full);
    const watcher = await room.join(late, true);
    const solution = await room.start();

    const dropped = room.racers.pop();
    dropped.close();
    await watcher.sees(({ online }) => online === 100);
    expect(await knock()).toEqual(full);
    room.racers.push(await room.join(dropped));

    // One racer's acknowledgements do not multiply with the others' finishes.
    const [slow, ...others] = room.racers;
    for (const [at, racer] of others.entries()) {
      // All moves so far, each time: the test pool hands an object a burst of messages in any order.
      if (at < solution.length - 1) slow.move(solution.slice(0, at + 1));
      racer.move(solution);
    }
    const began = Date.now();
    await hears(slow, others.at(-1), { status: 'finished' });
    const acks = slow.log.filter(({ type }) => type === 'ack').length;
    expect(acks).toBeLessThanOrEqual(2 + (Date.now() - began) / 1000);
    slow.move(solution);
    const { results } = await room.result();
    expect(results.map(({ moves }) => moves)).toEqual(Array(100).fill(solution));
  }, 120_000);
});

describe('a round', () => {
  test('hides its tiles and locks its settings during the countdown, then starts everyone together', async () => {
    const room = await openRoom();
    const [ada, bob] = room.racers;
    ada.send({ type: 'start' });
    const { round, now } = await bob.sees(({ state }) => state === 'ready');
    ada.send({ type: 'configure', settings: { difficulty: 'easy' } });
    ada.send({ type: 'start' });
    bob.move('U');
    expect((await ada.next('error')).detail).toMatch(/locked/);
    expect((await ada.next('error')).code).toBe('conflict');
    expect(await bob.next('error')).toMatchObject({
      code: 'conflict',
      detail: 'The round has not started yet.',
    });
    expect([round.tiles, round.startsAt > now]).toEqual([null, true]);

    // By its own alarm.
    const [one, other] = await Promise.all(
      room.racers.map((racer) => racer.sees(({ state }) => state === 'playing')),
    );
    expect(one.round).toEqual(other.round);
    expect(one.round.startsAt).toBeGreaterThanOrEqual(round.startsAt);
    expect([one.round.tiles.length, one.settings.difficulty]).toEqual([16, 'normal']);
    expect(one.round.racers.map(({ moveCount }) => moveCount)).toEqual([0, 0]);
    expect(JSON.stringify(bob.log.filter(({ state }) => state !== 'playing'))).not.toMatch(/"tiles":\[/);
  });

  test('ranks by time, with those who gave up or ran out of it last, and tallies wins over a rematch', async () => {
    const room = await openRoom(['Ada', 'Bob', 'Cy', 'Di'], { width: 3, height: 3, timeLimitSeconds: 60 });
    const [ada, bob, cy, di] = room.racers;
    const solution = await room.start();
    cy.giveUp();
    await hears(ada, cy, { status: 'gave_up' });
    await room.wait(10_000);
    bob.move(solution);
    const { timeMs } = await hears(ada, bob, { status: 'finished', progress: 100 });
    expect(timeMs).toBeGreaterThanOrEqual(10_000);
    await room.wait(1000);
    ada.move(solution);
    di.move(solution[0]);
    await hears(cy, ada, { status: 'finished' });
    await hears(cy, di, { moveCount: 1 });
    await room.wait(60_000);

    const race = await room.result();
    expect(summary(race).toSorted()).toEqual([
      [1, 'Bob', 'finished'],
      [2, 'Ada', 'finished'],
      [3, 'Cy', 'gave_up'],
      [3, 'Di', 'timed_out'],
    ]);
    expect(race.results[0]).toMatchObject({ timeMs, moves: solution, moveCount: solution.length });
    expect(race.results.find(({ status }) => status === 'timed_out').timeMs).toBe(60_000);
    expect(replay(race.board, race.results[0].moves).value.board.tiles).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 0]);
    di.move(solution[1], 2);
    expect((await di.next('error')).detail).toMatch(/over/);

    bob.move(await room.start());
    for (const racer of [ada, cy, di]) racer.giveUp();
    const { people } = await ada.sees(({ state }) => state === 'finished');
    expect(people.map(({ wins }) => wins)).toEqual([0, 2, 0, 0]);
  });

  test("someone who arrives late watches the leaders' boards, which racers never see, and races next", async () => {
    const room = await openRoom();
    const [ada, bob] = room.racers;
    const solution = await room.start();
    const late = await room.join(await room.world.player('Late'));
    late.move(solution);
    expect((await late.next('error')).code).toBe('forbidden');

    const nearly = solution.slice(0, -1);
    bob.move(nearly);
    const leaders = await late.hears(({ leaders }) => leaders?.[0].id === bob.id && leaders);
    expect(leaders).toEqual([
      { id: bob.id, tiles: replay(ada.room.round, nearly).value.board.tiles },
      { id: ada.id, tiles: ada.room.round.tiles },
    ]);
    await hears(ada, bob, { moveCount: nearly.length });
    expect(ada.log.filter((message) => message.leaders)).toEqual([]);
    bob.move(solution);
    expect((await bob.hears((message) => message.leaders)).map(({ id }) => id)).toEqual([ada.id]);

    ada.giveUp();
    await room.result();
    await room.start();
    expect(ada.room.round.racers.map(({ id }) => id)).toEqual([ada.id, bob.id, late.id]);
  });

  test('waits a minute for a racer who has gone, not the whole time limit', async () => {
    const room = await openRoom(['Ada', 'Bob'], { timeLimitSeconds: 3600 });
    const [ada, bob] = room.racers;
    ada.move(await room.start());
    await hears(ada, ada, { status: 'finished' });
    bob.close();
    await ada.sees(({ online }) => online === 1);
    await room.wait(1000);
    await room.wait(50_000);
    expect((await room.stored()).round.state).toBe('playing');
    await room.wait(10_000);
    expect(summary(await room.result())[1]).toEqual([2, 'Bob', 'timed_out']);
  });
});

describe('results', () => {
  async function finishedRoom() {
    const room = await openRoom();
    const solution = await room.start();
    room.racers[0].move(solution);
    room.racers[1].giveUp();
    return { room, solution, race: await room.result() };
  }

  test("are in a player's history, a page at a time, and in their export", async () => {
    const { room, solution, race } = await finishedRoom();
    const { world, racers } = room;
    const [ada] = racers;
    await room.start();
    for (const racer of racers) racer.giveUp();
    const second = await room.result();

    const { races } = (await world.get(`/players/${ada.id}`)).body;
    expect(races).toMatchObject([
      { id: second.id, status: 'gave_up' },
      { id: race.id, status: 'finished', rank: 1, racers: 2, moveCount: solution.length },
    ]);
    const first = (await world.get(`/rooms/races?player=${ada.id}&limit=1`)).body;
    const rest = (await world.get(`/rooms/races?player=${ada.id}&limit=1&cursor=${first.next}`)).body;
    expect([[...first.races, ...rest.races], rest.next]).toEqual([races, null]);

    const exported = (await world.get('/players/me/export', { as: ada })).body;
    expect(exported.races.find(({ id }) => id === race.id)).toMatchObject({
      moves: solution,
      board: race.board,
    });
    expect(exported.rooms).toMatchObject([{ code: room.code, created: true }]);
  });

  test('wait out a database fault, and are saved once even if the room does not learn that they were', async () => {
    const room = await openRoom();
    const [ada, bob] = room.racers;
    const solution = await room.start();
    await env.DB.exec('alter table race_results rename to away');
    try {
      ada.move(solution);
      bob.giveUp();
      await ada.sees(({ state }) => state === 'finished');
      ada.send({ type: 'start' });
      expect((await ada.next('error')).code).toBe('unavailable');
      expect(await rows('select * from races')).toEqual([]);
    } finally {
      await env.DB.exec('alter table away rename to race_results');
    }
    await room.wait(30_000);
    const race = await room.result();
    const saved = await dump();

    await room.inside(({ openRoom }) => Object.assign(openRoom.lobby.round, { saved: false }) && null);
    await room.wait(0);
    expect((await room.stored()).round.saved).toBe(true);
    expect([await dump(), race.results.length]).toEqual([saved, 2]);
  });

  test('go with a deleted player, of whom nothing stays in the room either', async () => {
    const { room, race } = await finishedRoom();
    const [ada, bob] = room.racers;
    expect((await room.world.call('DELETE', '/players/me', { as: ada })).status).toBe(204);
    expect(await ada.closed()).toBe(4000);
    const told = await bob.sees(({ hostId }) => hostId === bob.id);
    expect(JSON.stringify([told, await room.stored(), await dump()])).not.toContain(ada.id);
    expect(summary((await room.world.get(`/rooms/races/${race.id}`)).body)).toEqual([[2, 'Bob', 'gave_up']]);
  });

  test('a ban takes a racer out in mid-round, keeps them out, and hides their results until it is lifted', async () => {
    const { room, race } = await finishedRoom();
    const { world, racers } = room;
    const [ada, bob] = racers;
    const solution = await room.start();
    await world.admin('PATCH', `/players/${ada.id}`, { banned: true });
    expect([(await ada.next('error')).code, await ada.closed()]).toEqual(['banned', 4000]);
    const again = await room.connect();
    again.send({ type: 'hello', token: ada.token });
    expect([(await again.next('error')).code, await again.closed()]).toEqual(['banned', 4000]);
    expectProblem(await world.post('/rooms', ada, {}), 403, 'banned');
    bob.move(solution);
    expect(summary(await room.result(bob))).toEqual([[1, 'Bob', 'finished']]);

    const names = async () =>
      summary((await world.get(`/rooms/races/${race.id}`)).body).map(([, name]) => name);
    expect(await names()).toEqual(['Bob']);
    await world.admin('PATCH', `/players/${ada.id}`, { banned: false });
    expect(await names()).toEqual(['Ada', 'Bob']);
  });

  test('a ban that never reached the room takes hold at its next round, and so does a new name', async () => {
    const room = await openRoom();
    const [ada, bob] = room.racers;
    await rows('delete from room_seats');
    await room.world.admin('PATCH', `/players/${bob.id}`, { banned: true });
    await room.world.admin('PATCH', `/players/${ada.id}`, { name: 'Adele' });
    ada.send({ type: 'start' });
    expect(await bob.closed()).toBe(4000);
    const { people, round } = await ada.sees(({ state }) => state === 'ready');
    expect([people.map(({ name }) => name), round.racers.length]).toEqual([['Adele'], 1]);
  });
});
