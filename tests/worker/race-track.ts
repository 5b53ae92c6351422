import { runDurableObjectAlarm, runInDurableObject } from 'cloudflare:test';
import { env, exports } from 'cloudflare:workers';
import { afterEach, expect, vi } from 'vitest';
import { systemRuntime } from '../../worker/platform/runtime.ts';
import { greet, raceClient, solutionOf, UPGRADE } from '../support/race-client.ts';
import { createWorld } from './world.ts';

const clients = [];
const rooms = [];
let addresses = 0;

/** A room that was left running would save its round into the next test's database. */
async function shut(object, { storage }) {
  // Storing cancels the snapshot that is due.
  object.openRoom?.store();
  object.openRoom = undefined;
  await storage.deleteAlarm();
  await storage.deleteAll();
}

afterEach(async () => {
  for (const room of rooms.splice(0)) await room.inside(shut);
  for (const client of clients) client.close();
  vi.restoreAllMocks();
  expect(clients.splice(0).flatMap(({ strays }) => strays)).toEqual([]);
});

/** A room on a real Durable Object, with the named players in it. The first is its host. */
export async function openRoom(names = ['Ada', 'Bob'], settings = {}) {
  const world = await createWorld();
  let ahead = 0;
  vi.spyOn(systemRuntime, 'now').mockImplementation(() => Date.now() + ahead);
  const creator = await world.player(names[0]);
  const { code } = (await world.post('/rooms', creator, settings)).body;
  // An aborted object breaks its stubs, so each call has a new one.
  const stub = () => env.RACE_ROOMS.getByName(code.toLowerCase());

  const room = {
    world,
    code,
    creator,
    racers: [],
    async connect() {
      const headers = { ...UPGRADE.headers, 'CF-Connecting-IP': `192.0.2.${addresses++ % 250}` };
      const address = `https://slideboard.test/api/v1/rooms/${code}/socket`;
      clients.push(raceClient(await exports.default.fetch(address, { headers })));
      return clients.at(-1);
    },
    /** A player's client, which carries their id and token too. With no player, a nameless watcher's. */
    async join(player = {}, watch?) {
      const client = Object.assign(await room.connect(), { id: player.id, token: player.token });
      return greet(client, { token: player.token, watch });
    },
    /** Turns the room's clock on, and rings its alarm. */
    async wait(ms) {
      ahead += ms;
      await runDurableObjectAlarm(stub());
    },
    /** Stops the room's clock for as long as `work` takes. */
    whileTimeStands(work) {
      const stopped = systemRuntime.now();
      return systemRuntime.now.withImplementation(() => stopped, work);
    },
    inside: (look) => runInDurableObject(stub(), look),
    stored: () => room.inside((_, state) => state.storage.kv.get('lobby')),
    /** Starts a round, skips its countdown, and gives moves that solve it. */
    async start(host = room.racers[0]) {
      const number = (host.room.round?.number ?? 0) + 1;
      host.send({ type: 'start' });
      await host.sees(({ round }) => round?.number === number);
      await room.wait(3000);
      const started = ({ round }) => round?.number === number && round.tiles;
      await Promise.all([host, ...room.racers].map((racer) => racer.closeCode ?? racer.sees(started)));
      return solutionOf(host.room.round);
    },
    /** The round's result, as the API gives it once it is saved. */
    async result(client = room.racers[0]) {
      await client.sees(({ state }) => state === 'finished');
      // The alarm that saves it is set by the room's clock, which is ahead of the runtime's.
      await room.wait(0);
      const { round } = await client.sees(({ round }) => round.raceId);
      return (await world.get(`/rooms/races/${round.raceId}`)).body;
    },
  };
  rooms.push(room);
  for (const [at, name] of names.entries())
    room.racers.push(await room.join(at ? await world.player(name) : creator));
  return room;
}

/** Waits until `client` is told of a racer's row that holds `fields`. */
export function hears(client, { id }, fields) {
  const fits = (racer) =>
    racer.id === id && Object.entries(fields).every(([key, value]) => racer[key] === value);
  return client.hears((message) => (message.racers ?? message.round?.racers)?.find(fits));
}

export const summary = ({ results }) =>
  results.map(({ rank, player, status }) => [rank, player.name, status]);
