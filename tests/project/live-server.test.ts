// The server that the tests share must not let one test see what another left.
import { expect, test } from 'vitest';
import { useServer } from '../support/use-server.ts';

const live = await useServer();
const pictures = () => live.runtime().getKVNamespace('PICTURES');

test.each([false, true])(
  'a reset empties D1, KV and the Durable Objects (after a restart: %s)',
  async (restarts) => {
    const client = live.client();
    await client.createPlayer();
    const { code } = await client.createRoom();
    await (await pictures()).put('picture', 'bytes');
    if (restarts) await live.restart();

    await live.reset('another test');
    expect(await live.rows('select id from players')).toEqual([]);
    expect(await (await pictures()).get('picture')).toBeNull();
    await expect(live.client().getRoom(code)).rejects.toMatchObject({ status: 404 });
  },
);

test("skipped time rings a room's alarm", async () => {
  const client = live.client();
  await client.createPlayer();
  const { code } = await client.createRoom({ timeLimitSeconds: 600 });
  const host = await live.racer(code, client);
  host.send({ type: 'start' });
  await host.sees(({ state }) => state === 'ready');
  await live.skip(3000);
  await host.sees(({ state }) => state === 'playing');
  await live.skip(600_000);
  const { round } = await host.sees(({ state }) => state === 'finished');
  expect(round.racers).toMatchObject([{ status: 'timed_out', timeMs: 600_000 }]);
  host.close();
});
