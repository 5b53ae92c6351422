// The runtime's own alarms, many times over. Only an alarm that rings in its very millisecond can be set again
// for its own instant, and the Worker tests' wrapper is too slow for that. So these tests run a bundle.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';
import { liveServer } from '../support/live-server.ts';

const ROOMS = 20;
/** Alarms that ring together make each other late. */
const APART_MS = 25;

const server = await liveServer({}, 'tests/stress/ringing-worker.ts');
afterAll(() => server.stop());

test('an alarm that asks for the next at once rings every time, whatever later instant is asked for too', async () => {
  const { SOLVER } = await server.runtime().getBindings();
  const object = SOLVER.get(SOLVER.idFromName('ringing'));
  await object.ring(200);
  await expect.poll(() => object.left(), { interval: 200, timeout: 30_000 }).toBe(0);
});

test('a round that everyone leaves in the countdown is no race, and its rematch starts', async () => {
  const rooms = [];
  for (let at = 0; at < ROOMS; at++) {
    const client = server.client();
    await client.createPlayer();
    const { code } = await client.createRoom({});
    rooms.push({ code, token: client.token, host: await server.racer(code, client) });
  }

  const abandoned = await Promise.all(
    rooms.map(async ({ code, token, host }, at) => {
      await sleep(at * APART_MS);
      host.send({ type: 'start' });
      const { now, round } = await host.sees(({ state }) => state === 'ready');
      host.close();
      await sleep(round.startsAt - now + ROOMS * APART_MS);

      const back = await server.racer(code, { token });
      const finished = await back.sees(({ state }) => state === 'finished');
      back.send({ type: 'start' });
      await back.sees(({ state }) => state === 'playing');
      back.close();
      return finished.round;
    }),
  );
  expect(abandoned).toMatchObject(Array(ROOMS).fill({ racers: [], raceId: null }));
  expect(await server.rows('select id from races')).toEqual([]);
});

test('no object sets its alarm in any other way', () => {
  const setters = readdirSync('worker', { recursive: true, encoding: 'utf8' }).filter(
    (file) =>
      file.endsWith('.ts') && readFileSync(join('worker', file), 'utf8').includes('storage.setAlarm('),
  );
  expect(setters.map((file) => basename(file))).toEqual(['alarm-clock.ts']);
});
