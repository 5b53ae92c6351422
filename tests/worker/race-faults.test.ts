import { abortAllDurableObjects } from 'cloudflare:test';
import { describe, expect, test, vi } from 'vitest';
import { systemRuntime } from '../../worker/platform/runtime.ts';
import { hears, openRoom, summary } from './race-track.ts';
import { dump, expectProblem, rows } from './world.ts';

const HOUR = 3_600_000;

describe('no move is lost or applied twice', () => {
  test('when moves come again, overlap, skip ahead or differ', async () => {
    const room = await openRoom(['Ada']);
    const [ada] = room.racers;
    const solution = await room.start();
    // The test pool hands an object a burst of messages in any order, so each step waits for the last.
    ada.move(solution.slice(0, 3));
    await hears(ada, ada, { moveCount: 3 });
    ada.move(solution.slice(0, 3));
    ada.move(solution.slice(1, 5), 2);
    await hears(ada, ada, { moveCount: 5 });
    ada.move(solution[6], 7);
    expect((await ada.next('error')).detail).toMatch(/Move 6 comes next/);
    expect((await ada.next('sync')).moves).toBe(solution.slice(0, 5));
    ada.move(solution[0] === 'U' ? 'D' : 'U', 1);
    expect((await ada.next('error')).detail).toMatch(/other moves/);
    ada.move(solution.slice(5), 6);
    expect((await room.result()).results[0].moves).toBe(solution);
  });

  test('after a dropped connection', async () => {
    const room = await openRoom();
    const [ada, bob] = room.racers;
    const solution = await room.start();
    bob.move(solution.slice(0, 4));
    await hears(ada, bob, { moveCount: 4 });
    bob.close();
    const back = await room.join(bob);
    expect(await back.next('sync')).toEqual({ type: 'sync', round: 1, moves: solution.slice(0, 4) });
    back.move(solution.slice(2), 3);
    ada.giveUp();
    expect((await room.result()).results[0]).toMatchObject({ status: 'finished', moves: solution });
  });

  test('when the object is thrown out of memory: all that it acknowledged is still there', async () => {
    const room = await openRoom();
    const [ada, bob] = room.racers;
    const solution = await room.start();
    const { startsAt, tiles } = ada.room.round;
    bob.move(solution);
    const { timeMs } = await hears(ada, bob, { status: 'finished' });
    ada.move(solution.slice(0, 4));
    await ada.next('ack', ({ seq }) => seq === 4);
    ada.move(solution.slice(4, 8), 5);
    await hears(bob, ada, { moveCount: 8 });
    await abortAllDurableObjects();

    const acknowledged = Math.max(...ada.log.map(({ seq = 0 }) => seq));
    const back = await room.join(ada);
    const { moves } = await back.next('sync');
    expect([moves.length >= acknowledged, solution.startsWith(moves)]).toEqual([true, true]);
    expect(back.room.round).toMatchObject({ startsAt, tiles });
    expect(back.room.people.map(({ name }) => name)).toEqual(['Ada', 'Bob']);
    back.move(solution.slice(acknowledged), acknowledged + 1);
    expect((await room.result(back)).results).toMatchObject([
      { player: { name: 'Bob' }, moves: solution, timeMs },
      { player: { name: 'Ada' }, moves: solution },
    ]);
  });
});

describe('a wrong message gets a clear answer, and disturbs nobody else', () => {
  /** Runs `misbehave` as Bob in mid-round, and then has Ada win as if nothing had happened. */
  async function whileAdaRaces(misbehave) {
    const room = await openRoom();
    const [ada, bob] = room.racers;
    const solution = await room.start();
    ada.move(solution.slice(0, 2));
    await misbehave(bob, room, solution);
    ada.move(solution.slice(2), 3);
    await hears(ada, ada, { status: 'finished', moveCount: solution.length });
    expect([ada.closeCode, ada.log.filter(({ type }) => type === 'error')]).toEqual([undefined, []]);
  }

  test('an illegal move is named by its number, and the moves before it stand', () =>
    whileAdaRaces(async (bob) => {
      const row = Math.floor(bob.room.round.tiles.indexOf(0) / 4);
      bob.move('UUUU');
      expect(await bob.next('error')).toMatchObject({ code: 'illegal_move', moveNumber: row + 1 });
      expect((await bob.next('sync')).moves).toBe('U'.repeat(row));
    }));

  test('a malformed message says what is wrong with it', () =>
    whileAdaRaces(async (bob) => {
      const moves = (fields) => JSON.stringify({ type: 'moves', round: 1, seq: 1, moves: 'U', ...fields });
      for (const [data, code, detail] of [
        ['{', 'invalid_request', /not JSON/],
        ['null', 'invalid_request', /"type"/],
        ['{"type":"win"}', 'invalid_request', /one of hello/],
        [new Uint8Array([1, 2]), 'invalid_request', /not binary/],
        [moves({ moves: 'up' }), 'invalid_request', /"moves".*UDLR/],
        [moves({ seq: 0 }), 'invalid_request', /"seq"/],
        [moves({ round: 7 }), 'conflict', /Round 7/],
        ['{"type":"hello"}', 'invalid_request', /first and once/],
      ]) {
        bob.sendRaw(data);
        expect(await bob.next('error')).toEqual({
          type: 'error',
          code,
          detail: expect.stringMatching(detail),
        });
      }
      expect(bob.closeCode).toBeUndefined();
    }));

  test('a huge message closes the socket', () =>
    whileAdaRaces(async (bob) => {
      bob.move('UD'.repeat(250_000));
      expect([(await bob.next('error')).code, await bob.closed()]).toEqual(['too_large', 4000]);
    }));

  test('a round takes 10,000 moves of a racer, and no more', () =>
    whileAdaRaces(async (bob, room) => {
      const shuffle = bob.room.round.tiles.indexOf(0) < 4 ? 'DU' : 'UD';
      bob.move(`${shuffle.repeat(5000)}${shuffle}`);
      expect([(await bob.next('error')).code, await bob.closed()]).toEqual(['too_large', 4000]);
      expect((await (await room.join(bob)).next('sync')).moves).toHaveLength(10_000);
    }));

  test.each([
    ['moves', (solution) => JSON.stringify({ type: 'moves', round: 1, seq: 1, moves: solution[0] })],
    ['refused moves', () => JSON.stringify({ type: 'moves', round: 1, seq: 99, moves: 'U' })],
    ['nonsense', () => '?'],
  ])('a flood of %s closes the socket, and its racer may come back', (_, message) =>
    whileAdaRaces(async (bob, room, solution) => {
      // On a busy machine, the allowance would refill as fast as the room reads.
      const stopped = systemRuntime.now();
      await systemRuntime.now.withImplementation(
        () => stopped,
        async () => {
          for (let sent = 0; sent < 300; sent++) bob.sendRaw(message(solution));
          expect(await bob.closed()).toBe(1013);
        },
      );
      const errors = bob.log.filter(({ type }) => type === 'error');
      expect(errors.at(-1).code).toBe('rate_limited');
      expect(errors.length).toBeLessThan(100);
      expect((await room.join(bob)).room.round.racers).toHaveLength(2);
    }),
  );

  test('a socket must say hello first, soon, and with a token that is known', () =>
    whileAdaRaces(async (_, room) => {
      const [silent, stranger] = [await room.connect(), await room.connect()];
      silent.send({ type: 'give_up', round: 1 });
      expect((await silent.next('error')).detail).toMatch(/"hello" first/);
      stranger.send({ type: 'hello', token: 'nobody' });
      expect([(await stranger.next('error')).code, await stranger.closed()]).toEqual(['unauthorized', 4000]);
      await room.wait(11_000);
      await room.connect();
      expect(await silent.closed()).toBe(4000);
      expect([...silent.log, ...stranger.log].filter(({ type }) => type !== 'error')).toEqual([]);
    }));
});

test('a token is in no log, no message and no storage, even when it comes in a broken message', async () => {
  const logs = ['log', 'info', 'warn', 'error', 'debug'].map((level) => vi.spyOn(console, level));
  const room = await openRoom();
  const [ada, bob] = room.racers;
  for (const data of [`{"type":"hello","token":"${bob.token}`, `{"type":"${bob.token}"}`, bob.token]) {
    bob.sendRaw(data);
    await bob.next('error');
  }
  ada.move(await room.start());
  bob.giveUp();
  expect(summary(await room.result())).toHaveLength(2);
  const attachments = await room.inside((_, state) =>
    state.getWebSockets().map((socket) => socket.deserializeAttachment()),
  );
  const kept = [
    logs.map(({ mock }) => mock.calls),
    ada.log,
    bob.log,
    attachments,
    await room.stored(),
    await dump(),
  ];
  expect(JSON.stringify(kept)).not.toMatch(new RegExp(`${ada.token}|${bob.token}`));
});

test('an idle room hibernates, answers pings in its sleep, and goes on with the round when it wakes', async () => {
  const room = await openRoom();
  const [ada, bob] = room.racers;
  const solution = await room.start();
  ada.move(solution.slice(0, 4));
  await ada.next('ack');
  // The runtime drops an object from memory after ten idle seconds, and a look inside ends the idleness.
  let slept = false;
  for (let tries = 0; tries < 3 && !slept; tries++) {
    await room.inside((object) => Object.assign(object, { marked: true }) && null);
    for (let pings = 0; pings < 3; pings++) {
      await scheduler.wait(4000);
      bob.sendRaw('ping');
      await bob.next('pong');
    }
    slept = await room.inside((object) => !object.marked);
  }
  expect(slept).toBe(true);

  ada.move(solution.slice(4), 5);
  bob.giveUp();
  expect((await room.result()).results[0]).toMatchObject({ player: { name: 'Ada' }, moves: solution });
  expect(bob.room.people.map(({ name, online }) => [name, online])).toEqual([
    ['Ada', true],
    ['Bob', true],
  ]);
});

test('a room stays while anyone is in it, and an hour after the last has left nothing of it is stored', async () => {
  const room = await openRoom(['Ada']);
  const [ada] = room.racers;
  await room.wait(2 * HOUR);
  await room.start();
  ada.close();
  // The count drops before the room has heard, and the hour runs from when it hears.
  await ada.closed();
  expect((await room.world.get(`/rooms/${room.code}`)).body.online).toBe(0);
  await room.wait(HOUR / 2);
  expect((await room.world.get(`/rooms/${room.code}`)).body.state).toBe('finished');

  await room.wait(HOUR / 2);
  expectProblem(await room.world.get(`/rooms/${room.code}`), 404, 'not_found');
  const left = await room.inside(async (_, { storage }) => [
    [...storage.kv.list()],
    await storage.getAlarm(),
  ]);
  expect([left, await rows('select * from room_seats')]).toEqual([[[], null], []]);
  expect(await rows('select status from race_results')).toEqual([{ status: 'timed_out' }]);
});
