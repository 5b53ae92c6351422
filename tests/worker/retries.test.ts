// What a retry meets beyond the faults of write-faults.test.ts: caps, time, other callers and Durable Objects.
import { abortAllDurableObjects } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Database } from '../../worker/platform/db/database.ts';
import { createClub } from './teams/club.ts';
import { createWorld, expectProblem, rows } from './world.ts';

const under = (world, key) => (path, as, body) =>
  world.call('POST', path, { as, body, headers: { 'Idempotency-Key': key } });

test.each([
  ['/leagues', 20, { name: 'Club' }],
  ['/rooms', 10, {}],
  ['/games', 20, { teamSizes: [3] }],
])(
  "a retry of POST %s gets the last of the %i allowed, and another player's key is their own",
  async (path, cap, body) => {
    const { world, people } = await createClub(2);
    for (let made = 1; made < cap; made++) await world.post(path, people[0], body);
    const post = under(world, 'last');
    const last = await post(path, people[0], body);
    expect(await post(path, people[0], body)).toMatchObject({ status: 201, body: last.body });
    expectProblem(await under(world, 'next')(path, people[0], body), 409, 'conflict');
    const other = await post(path, people[1], body);
    expect(other.status).toBe(201);
    expect(other.body.id ?? other.body.code).not.toBe(last.body.id ?? last.body.code);
  },
);

test("a room whose code is another's gets the same other code on a retry", async () => {
  const { world, people } = await createClub(2);
  const post = under(world, 'key');
  const taken = [];
  const rooms = {
    getByName(code) {
      const room = env.RACE_ROOMS.getByName(code);
      if (taken.length > 0) return room;
      taken.push(code.toUpperCase());
      return { open: async (...call) => (await room.open(code, people[1].id, {})) && room.open(...call) };
    },
  };
  const crowded = await createWorld({ keep: true, vars: { RACE_ROOMS: rooms } });
  const { status, body } = await under(crowded, 'key')('/rooms', people[0], {});
  expect([status, taken.includes(body.code)]).toEqual([201, false]);
  expect((await post('/rooms', people[0], {})).body.code).toBe(body.code);
});

test('the key of a sign-up must be long, and signs nobody in once the recovery code is replaced', async () => {
  const world = await createWorld();
  expectProblem(await under(world, 'k'.repeat(31))('/players', undefined, {}), 400, 'invalid_request', /32/);
  const signUp = async () => (await under(world, crypto.randomUUID())('/players', undefined, {})).body;
  expect((await signUp()).id).not.toBe((await signUp()).id);

  const post = under(world, crypto.randomUUID());
  const { token, ...ada } = (await post('/players', undefined, {})).body;
  expect((await post('/players', undefined, {})).body).toMatchObject(ada);
  expect((await world.post('/sessions', undefined, ada)).body.id).toBe(ada.id);
  await world.post('/players/me/recovery-code', { token });
  expect((await post('/players', undefined, {})).body.id).not.toBe(ada.id);
});

test('a message under the same key is sent once, however late the retry', async () => {
  const club = await createClub(1);
  const game = await club.create([3]);
  async function sendLater(key) {
    club.world.wait(900_000);
    const post = under(club.world, key);
    return (await post(`/games/${game.id}/messages`, club.people[0], { text: 'Hello' })).body.messages.length;
  }
  expect([await sendLater('a'), await sendLater('a'), await sendLater('b')]).toEqual([1, 1, 2]);
});

test('an offer keeps its comment when it is sent again, and takes a new one', async () => {
  const club = await createClub(1);
  const game = await club.create([3]);
  const offer = async (slots, comment?) =>
    (await game.do(club.people[0], 'PUT', '/offer', { slots, comment })).offer;
  await offer(1, 'Hello');
  expect(await offer(2, 'Hello')).toEqual({
    slots: 2,
    minRating: 0,
    maxRating: 100,
    minSolved: 0,
    comment: 'Hello',
  });
  expect([(await offer(2, 'Bye')).comment, (await offer(2)).comment]).toEqual(['Bye', null]);
  expect(await rows('select text from game_messages order by number')).toEqual([
    { text: 'Hello' },
    { text: 'Bye' },
  ]);
});

test.each([
  [{ retryable: true }, 2, 201, 3],
  [{ retryable: true }, 3, 503, 3],
  [{ retryable: true, overloaded: true }, 1, 503, 1],
  [{}, 1, 503, 1],
])(
  'a Durable Object whose answer is lost with %o, %i times, gives %i after %i tries',
  async (marks, times, status, tries) => {
    let stubs = 0;
    function getByName(code) {
      const room = env.RACE_ROOMS.getByName(code);
      const lose = () => Promise.reject(Object.assign(new Error('Network connection lost.'), marks));
      return ++stubs > times ? room : { open: (...call) => room.open(...call).then(lose) };
    }
    const world = await createWorld({ vars: { RACE_ROOMS: { getByName } } });
    expect([(await world.post('/rooms', await world.player(), {})).status, stubs]).toEqual([status, tries]);
    expect(await rows('select 1 from room_seats')).toHaveLength(1);
  },
);

test('a room wakes although the database does not answer', async () => {
  const world = await createWorld();
  const { body } = await world.post('/rooms', await world.player(), {});
  await abortAllDurableObjects();
  const silence = vi.spyOn(Database.prototype, 'all').mockImplementation(() => scheduler.wait(40_000));
  onTestFinished(() => silence.mockRestore());
  expect((await world.get(`/rooms/${body.code}`)).body).toEqual(body);
  expect(silence).toHaveBeenCalledOnce();
});
