// These games have real clocks, which go by the real time. So the world's own time is set a little behind it.
import { runInDurableObject } from 'cloudflare:test';
import { env, exports } from 'cloudflare:workers';
import { afterEach, expect, test, vi } from 'vitest';
import { solve } from '../../../shared/solver/index.ts';
import { createWorld, rows } from '../world.ts';
import { createClub } from './club.ts';

const ago = (ms) => new Date(Date.now() - ms).toISOString();
const soon = (check) => vi.waitFor(check, { timeout: 30_000 });
const skipped = () => rows(`select number from game_turns where moves = ''`);

// A search that is still running would find its game wiped by the next test.
afterEach(async () => {
  await soon(async () =>
    expect(
      await rows(`select id from games where list = 'running' and due_at = state ->> 'startedAt'`),
    ).toEqual([]),
  );
});

const inClock = (id, look) => runInDurableObject(env.GAME_CLOCKS.getByName(id), look);

test('a deadline fires with nobody online, and tells the next player', async () => {
  const club = await createClub(3, { at: ago(29_000), clocks: true });
  await club.begin([1, 2], { turnSeconds: 30 });
  await soon(async () => expect(await skipped()).toEqual([{ number: 1 }]));
  expect(await club.notices(club.people[1])).toContain('your_turn');
});

test('the hourly upkeep rings a clock that was never wound', async () => {
  const club = await createClub(3, { at: ago(200_000) });
  await club.begin([3], { turnSeconds: 60 });
  await (await createWorld({ at: ago(0), keep: true, clocks: true })).upkeep();
  await soon(async () => expect(await skipped()).toEqual([{ number: 1 }]));
});

test('a ban reaches a game at once, with nobody reading it', async () => {
  const club = await createClub(3, { at: ago(0), clocks: true });
  const game = await club.begin([3]);
  await club.world.admin('PATCH', `/players/${club.people[0].id}`, { banned: true });
  await soon(async () => expect((await club.waiting(club.people[1])).turns).toEqual([game.id]));
});

test('a Zen game learns its best possible, and its clock keeps nothing once it is over', async () => {
  const club = await createClub(3, { at: ago(0), clocks: true });
  const game = await club.begin([3]);
  const { settings, scramble } = await game.read();
  const fewest = solve({ ...settings, tiles: scramble }).value.moves.length;
  await soon(async () => expect((await game.read()).optimal).toBe(fewest));
  expect((await game.playOut()).teams[0].moveCount).toBe(fewest);
  const kept = async (_, { storage }) => [await storage.getAlarm(), [...storage.kv.list()]];
  await soon(async () => expect(await inClock(game.id, kept)).toEqual([null, []]));
});

test('while team games are switched off, nobody misses a turn', async () => {
  const club = await createClub(3, { at: ago(200_000) });
  // Too large a board for a search, which this clock would never get to.
  const game = await club.begin([3], { turnSeconds: 60, width: 5, height: 5 });
  await inClock(game.id, async (clock, { storage }) => {
    const { env: own } = clock;
    clock.env = { ...own, TEAM_GAMES: 'off' };
    storage.kv.put('game', game.id);
    await clock.alarm();
    clock.env = own;
  });
  club.world.travel(ago(0));
  expect((await game.read()).turn.number).toBe(1);
});

test('a socket says that something changed and no more, and takes nothing but a ping', async () => {
  const club = await createClub(3, { at: ago(0), clocks: true });
  const game = await club.gather([1, 2]);
  const connect = (id) =>
    exports.default.fetch(`https://slideboard.test/api/v1/games/${id}/socket`, {
      headers: { Upgrade: 'websocket' },
    });
  expect((await connect('nothing')).status).toBe(404);
  const { webSocket: socket } = await connect(game.id);
  const heard = [];
  socket.addEventListener('message', ({ data }) => void heard.push(data));
  socket.addEventListener('close', ({ code }) => void heard.push(code));
  socket.accept();

  await game.do(club.people[0], 'POST', '/start');
  await game.play(undefined, { comment: 'secret' });
  await game.do(club.people[0], 'POST', '/messages', { text: 'secret', to: 'team' });
  await soon(() => expect(heard.length).toBeGreaterThanOrEqual(3));
  socket.send('ping');
  await soon(() => expect(heard).toContain('pong'));
  socket.send('x'.repeat(100_000));
  await soon(() => expect([...new Set(heard)]).toEqual(['{"type":"changed"}', 'pong', 4000]));
});
