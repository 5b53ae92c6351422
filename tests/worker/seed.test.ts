import { expect, test } from 'vitest';
import { seededBytes } from '../support/seeded-bytes.ts';
import { seedOf } from '../support/test-seed.ts';
import { createWorld, TODAY } from './world.ts';

async function draws(options?) {
  const world = await createWorld(options);
  return [(await world.get(`/puzzles/${TODAY}`)).body.tiles, (await world.player()).token];
}

test('boards and tokens follow from the seed and the name of the test', async ({ task }) => {
  const drawn = await draws();
  expect(await draws({ randomBytes: seededBytes(seedOf(task)) })).toEqual(drawn);
  const [tiles, token] = await draws({ randomBytes: seededBytes('another') });
  expect(tiles).not.toEqual(drawn[0]);
  expect(token).not.toEqual(drawn[1]);
});
