import { expect, test } from 'vitest';
import { createWorld, expectProblem } from '../world.ts';
import { createClub } from './club.ts';

const HOUR = 3_600_000;

test('while a game runs, nothing that anyone outside a team can read has its board, moves or words', async () => {
  const club = await createClub(6);
  const { world } = club;
  const [ada, bob, cy, di, invited, stranger] = club.people;
  const game = await club.begin([2, 2], { width: 4, height: 4, difficulty: 'easy', movesPerTurn: 7 });
  await game.dither();
  const { teams, turns } = await game.play(undefined, { comment: 'secret comment' });
  await game.do(cy, 'POST', '/messages', { text: 'secret chat', to: 'team' });
  await game.do(cy, 'POST', '/messages', { text: 'good luck' });
  await game.dither();
  world.wait(HOUR);
  await game.invite(ada, 4, invited);
  const secrets = ['secret', JSON.stringify(teams[1].tiles), turns[1].moves, '"moveCount":7'];

  async function everythingFor(as) {
    const paths = [
      `/games/${game.id}`,
      `/games/${game.id}/record`,
      '/games?list=running',
      `/players/${cy.id}`,
    ];
    const own = ['/games/mine', '/games/status', '/games/notices', '/players/me/export'];
    const replies = await Promise.all([...paths, ...(as ? own : [])].map((path) => world.get(path, { as })));
    expect(replies.map(({ status }) => status)).toEqual(replies.map(() => 200));
    const refused = await game.call(as, 'POST', '/turns', { number: 5, moves: 'R20' });
    return JSON.stringify([...replies, refused].map(({ body }) => body));
  }
  // An export holds its reader's own daily solve, and one in twenty of those has the turn's letters by chance.
  const ownSolve = await world.solution();
  const leaks = async (as) => {
    const text = (await everythingFor(as)).replaceAll(`"${ownSolve}"`, '');
    return secrets.filter((secret) => text.includes(secret));
  };

  for (const outsider of [ada, bob, invited, stranger, undefined]) expect(await leaks(outsider)).toEqual([]);
  const heard = async (as) => (await game.read(as)).messages.map(({ text }) => text);
  expect([await heard(ada), await heard(invited), await heard(stranger)]).toEqual([
    ['good luck'],
    ['good luck'],
    [],
  ]);
  // Last, as coming back ends the invitation to replace her.
  expect(await leaks(di)).toEqual(secrets);
  expect((await game.call(undefined, 'GET')).headers.get('Cache-Control')).toBe('no-store');

  await game.do(ada, 'POST', '/resignation');
  expect(await leaks(stranger)).toEqual(secrets);
  expect([await heard(ada), await heard(di)]).toEqual([['good luck'], ['secret chat', 'good luck']]);
});

test('chat has a cap, drops a repeat, and waits for the teams to be fixed', async () => {
  const club = await createClub(3);
  const [ada] = club.people;
  const game = await club.gather([1, 2]);
  const say = (text, to?) => game.call(ada, 'POST', '/messages', { text, to });
  expectProblem(await say('psst', 'team'), 409, 'conflict', /Teams can still change/);
  expectProblem(await say(' \n'), 422, 'invalid_text', /empty/);
  await say('hello');
  expect((await say('hello')).body.messages).toHaveLength(1);
  club.world.wait(60_000);
  expect((await say('hello')).body.messages).toHaveLength(2);
  for (let n = 3; n <= 250; n++) await say(`number ${n}`);
  expectProblem(await say('one more'), 409, 'conflict', /250/);
  expect((await game.read(ada)).messages.at(-1).text).toBe('number 250');
  expect((await game.do(ada, 'GET', '/record')).messages).toHaveLength(250);
});

test('the operator finds and deletes chat and comments, and can switch team games off', async () => {
  const club = await createClub(3);
  const { world } = club;
  const [ada] = club.people;
  const game = await club.begin([3]);
  await game.dither({ comment: 'rude comment' });
  world.wait(1);
  await game.do(ada, 'POST', '/messages', { text: 'rude chat', to: 'team' });
  const { messages } = (await world.admin('GET', `/messages?game=${game.id}`)).body;
  expect(messages.map(({ kind, text }) => [kind, text])).toEqual([
    ['team_chat', 'rude chat'],
    ['turn_comment', 'rude comment'],
  ]);
  expect((await world.admin('GET', `/messages?player=${ada.id}`)).body.messages).toEqual(messages);
  for (const { id } of messages) await world.admin('DELETE', `/games/${game.id}/messages/${id}`);
  expect(JSON.stringify(await game.do(ada, 'GET', '/record'))).not.toContain('rude');

  const off = await createWorld({ keep: true, vars: { TEAM_GAMES: 'off' } });
  for (const path of ['/games', `/games/${game.id}`, '/games/status'])
    expectProblem(await off.get(path, { as: ada }), 404, 'switched_off');
  expectProblem(await off.post('/games', ada, { teamSizes: [3] }), 404, 'switched_off');
  expect((await off.call('DELETE', '/players/me', { as: ada })).status).toBe(204);
});
