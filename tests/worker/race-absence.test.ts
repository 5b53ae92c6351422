import { describe, expect, test } from 'vitest';
import { hears, openRoom } from './race-track.ts';

async function ping(client) {
  // A ping is known by its time, so two must not share a millisecond.
  await scheduler.wait(2);
  client.sendRaw('ping');
  await client.next('pong');
}

describe('a client that has pinged and falls silent', () => {
  test('is away within a minute, and another is host, who never pings and can start', async () => {
    const room = await openRoom();
    const [ada, bob] = room.racers;
    await ping(ada);
    await room.inside((object) => object.openRoom.store());
    const alarm = await room.inside((_, { storage }) => storage.getAlarm());
    expect(alarm - Date.now()).toBeLessThanOrEqual(35_000);

    await room.wait(35_000);
    await ada.next('probe');
    await room.wait(15_000);
    expect(await ada.closed()).toBe(1013);
    expect(await bob.sees(({ online }) => online === 1)).toMatchObject({ hostId: bob.id });
    await room.wait(600_000);
    await room.start(bob);
    expect(bob.log.filter(({ type }) => type === 'probe')).toEqual([]);
  });

  test.each([
    ['a ping', ping],
    [
      'any message',
      (client) => {
        client.send({ type: 'configure', settings: { width: 3 } });
        return client.sees(({ settings }) => settings.width === 3);
      },
    ],
  ])('stays if it answers the probe with %s', async (_, answer) => {
    const room = await openRoom();
    const [ada] = room.racers;
    await ping(ada);
    await room.wait(35_000);
    await ada.next('probe');
    await answer(ada);
    await room.wait(15_000);
    expect((await room.world.get(`/rooms/${room.code}`)).body.online).toBe(2);
  });

  test('does not wake the room while alone, and is found out when someone comes', async () => {
    const room = await openRoom(['Ada']);
    const [ada] = room.racers;
    await ping(ada);
    await room.inside((object) => object.openRoom.store());
    expect((await room.inside((_, { storage }) => storage.getAlarm())) - Date.now()).toBeGreaterThan(600_000);
    const bob = await room.join(await room.world.player('Bob'));
    await room.wait(35_000);
    await room.wait(15_000);
    await bob.sees(({ hostId }) => hostId === bob.id);
  });
});

test('the wait for an absent racer is told to the others, and ends when the racer is back', async () => {
  const room = await openRoom();
  const [ada, bob] = room.racers;
  ada.move(await room.start());
  await hears(ada, ada, { status: 'finished' });
  expect(ada.room.round.waitEndsAt).toBeUndefined();
  bob.close();
  const { now, round } = await ada.sees(({ round }) => round.waitEndsAt);
  expect(round.waitEndsAt - now).toBeLessThanOrEqual(60_000);
  expect(round.endsAt - round.startsAt).toBe(300_000);
  await room.join(bob);
  await ada.sees(({ round }) => !round.waitEndsAt);
});

test('nobody waits for one who leaves during the countdown, and one who is back in time races', async () => {
  const room = await openRoom(['Ada', 'Bob', 'Cy']);
  const [ada, bob, cy] = room.racers;
  const racers = ({ round }) => round?.racers.map(({ id }) => id).join();
  await room.whileTimeStands(async () => {
    ada.send({ type: 'start' });
    await ada.sees(({ state }) => state === 'ready');
    bob.close();
    cy.close();
    await ada.sees((news) => racers(news) === ada.id);
    await room.join(cy);
  });
  await room.wait(3000);
  expect(racers(await ada.sees(({ state }) => state === 'playing'))).toBe([ada.id, cy.id].join());
});
