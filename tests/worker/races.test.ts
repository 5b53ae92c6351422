import { exports } from 'cloudflare:workers';
import { expect, test } from 'vitest';
import { raceClient, UPGRADE } from '../support/race-client.ts';
import { createWorld } from './world.ts';

test('smoke', async () => {
  const world = await createWorld();
  const p = await world.player('Ada');
  const r = await world.post('/rooms', p, {});
  expect(r.status).toBe(201);
  const c = raceClient(
    await exports.default.fetch(`https://slideboard.test/api/v1/rooms/${r.body.code}/socket`, UPGRADE),
  );
  c.send({ type: 'hello', token: p.token });
  await c.next('welcome');
  c.send({ type: 'start' });
  await c.sees((r) => r.state === 'playing');
  c.giveUp();
  const { round } = await c.sees((r) => r.round.raceId);
  expect((await world.get(`/rooms/races/${round.raceId}`)).body.results.length).toBe(1);
  expect(c.strays).toEqual([]);
});
