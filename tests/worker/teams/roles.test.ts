import { env } from 'cloudflare:workers';
import { expect, test } from 'vitest';
import { dump } from '../world.ts';
import { createClub } from './club.ts';

const HOUR = 3_600_000;
const ROLES = ['master', 'member', 'opponent', 'invited', 'stranger'];

/** A 2:3 game: slot 4 has an invitation, and slot 5 can take one. In play, it is the member's turn. */
const ACTIONS = {
  read: ['GET', ''],
  download: ['GET', '/record'],
  arrange: ['PATCH', '', { handicap: { team: 1, moves: 3 } }],
  delete: ['DELETE', ''],
  invite: ['PUT', '/slots/5/invitation', {}],
  remind: ['POST', '/slots/4/invitation/reminder'],
  withdraw: ['DELETE', '/slots/4/invitation'],
  offer: ['PUT', '/offer', { slots: 1 }],
  closeOffer: ['DELETE', '/offer'],
  join: ['PUT', '/players/me', {}],
  leave: ['DELETE', '/players/me'],
  remove: ['DELETE', '/players/OPPONENT'],
  start: ['POST', '/start'],
  turn: ['POST', '/turns', { number: 3, moves: 'R' }],
  resign: ['POST', '/resignation'],
  chat: ['POST', '/messages', { text: 'Hello' }],
  teamChat: ['POST', '/messages', { text: 'Hello', to: 'team' }],
};

// For each role in the order above: + changes the game, = succeeds and changes nothing, F is 403 and C is 409.
const TABLE = `
              setup   running finished
  read        =====   =====   =====
  download    =====   =====   =====
  arrange     +FFFF   CFFFF   CFFFF
  delete      +FFFF   CFFFF   CFFFF
  invite      +FFFF   +FFFF   CFFFF
  remind      +FFFF   +FFFF   CFFFF
  withdraw    +FFFF   +FFFF   CFFFF
  offer       +FFFF   CFFFF   CFFFF
  closeOffer  =FFFF   CFFFF   CFFFF
  join        ===+C   ===+C   CCCCC
  leave       ++++=   ++++=   CCCCC
  remove      +FFFF   CFFFF   CFFFF
  start       CFFFF   =FFFF   CFFFF
  turn        CCCFF   F+FFF   CCCFF
  resign      CCCFF   +++FF   CC=FF
  chat        +++FF   +++FF   +++FF
  teamChat    CCCFF   +++FF   +++FF`;

const [statuses, ...lines] = TABLE.trim()
  .split('\n')
  .map((line) => line.trim().split(/\s+/));

async function prepare(status) {
  const club = await createClub(7);
  const [master, member, opponent, fourth, fifth, invited, stranger] = club.people;
  const game = await club.gather([2, 3]);
  if (status !== 'setup') {
    await game.do(master, 'POST', '/start');
    await game.deal([1, 2, 3, 4, 5, 6, 0, 7, 8]);
    await game.dither();
    await game.dither();
  }
  for (const leaver of [fourth, fifth]) await game.do(leaver, 'DELETE', '/players/me');
  await game.invite(master, 4, invited);
  if (status === 'finished') await game.do(opponent, 'POST', '/resignation');
  club.world.wait(HOUR / 60);
  return { game, cast: { master, member, opponent, invited, stranger } };
}

const GAME_TABLES = ['games', 'game_seats', 'game_turns', 'game_messages', 'game_notices'];

/** What a game is, without the marks of who has merely been there. */
async function snapshot() {
  const all = await dump();
  const rows = Object.fromEntries(GAME_TABLES.map((name) => [name, all[name]]));
  const marks = ['version', 'stamps', 'seen_at'];
  return { rows, text: JSON.stringify(rows, (key, value) => (marks.includes(key) ? undefined : value)) };
}

function restore({ rows }) {
  return env.DB.batch(
    Object.entries(rows).flatMap(([name, list]) => [
      env.DB.prepare(`delete from ${name}`),
      ...list.map((row) =>
        env.DB.prepare(`insert into ${name} values (${Object.keys(row).fill('?')})`).bind(
          ...Object.values(row),
        ),
      ),
    ]),
  );
}

test.each(statuses)('every action, as every role, in a game that is in %s', async (status) => {
  const { game, cast } = await prepare(status);
  const before = await snapshot();
  const found = {};
  for (const [name, [method, path, body]] of Object.entries(ACTIONS)) {
    found[name] = '';
    for (const role of ROLES) {
      const reply = await game.call(cast[role], method, path.replace('OPPONENT', cast.opponent.id), body);
      const changed = (await snapshot()).text !== before.text;
      const refusal = { 403: 'F', 409: 'C' }[reply.status];
      found[name] += reply.status < 300 ? (changed ? '+' : '=') : changed ? '!' : (refusal ?? reply.status);
      await restore(before);
    }
    const anonymous = await game.call(undefined, method, path, body);
    expect(anonymous.status, name).toBe(method === 'GET' ? 200 : 401);
  }
  expect(found).toEqual(
    Object.fromEntries(lines.map(([name, ...cells]) => [name, cells[statuses.indexOf(status)]])),
  );
});
