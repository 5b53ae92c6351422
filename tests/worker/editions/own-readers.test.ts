import { sign } from 'hono/jwt';
import { expect, test } from 'vitest';
import { toLetters } from '../../../shared/engine/move.ts';
import { coachedMoves } from '../../support/learner.ts';
import { padded } from '../../support/moves.ts';
import { createWorld, expectProblem } from '../world.ts';

async function createApp() {
  const world = await createWorld();
  const keys = (await world.admin('POST', '/editions', { id: 'app', title: 'An app' })).body;
  const editor = { token: keys.editorKey };
  await world.call('PATCH', '/editions/app', {
    as: editor,
    body: { width: 3, height: 3, players: 'anyone' },
  });
  const puzzle = (await world.get('/puzzles/daily?edition=app')).body;
  const players = {};
  for (const [at, sub] of ['ann', 'bob', 'cy', 'guest'].entries()) {
    const claims = { iss: 'app', sub, name: sub, ref: `ref-${sub}`, exp: world.now() / 1000 + 3600 };
    players[sub] =
      sub === 'guest' ? await world.player(sub) : { token: await sign(claims, keys.signingSecret) };
    await world.post(`/puzzles/${puzzle.id}/scores`, players[sub], {
      moves: padded(toLetters(coachedMoves(puzzle)), 2 * at),
    });
    players[sub].id = (await world.get('/players/me', { as: players[sub] })).body.id;
  }
  return { world, editor, ...players };
}

test('the editor key reads each `ref`, and ranks only the readers whom `sub` names', async () => {
  const { world, editor, ann } = await createApp();
  const read = (query, as = editor) => world.get(`/rankings/daily?edition=app${query}`, { as });
  const refs = async (query, as?) => (await read(query, as)).body.entries.map(({ rank, ref }) => [rank, ref]);
  expect(await refs('')).toEqual([
    [1, 'ref-ann'],
    [2, 'ref-bob'],
    [3, 'ref-cy'],
    [4, null],
  ]);
  expect(await refs('&sub=cy&sub=bob&sub=bob&sub=nobody')).toEqual([
    [1, 'ref-bob'],
    [2, 'ref-cy'],
  ]);
  expect(await refs('&sub=cy')).toEqual([[1, 'ref-cy']]);
  for (const as of [ann, null]) {
    expect(JSON.stringify((await read('', as)).body)).not.toContain('ref');
    expectProblem(await read('&sub=cy', as), 403, 'forbidden', /editor key/);
  }
  expectProblem(await read('&sub=a'.repeat(101)), 400, 'invalid_request', /100/);
});

test('an editor sets only their own readers apart, and the operator outranks them', async () => {
  const { world, editor, ann, guest } = await createApp();
  const decide = ({ id }, setApart) =>
    world.call('PATCH', `/editions/app/players/${id}`, { as: editor, body: { setApart } });
  expectProblem(await decide(guest, true), 403, 'forbidden', /vouches/);
  expect((await decide(ann, true)).body).toMatchObject({ setApart: true, setApartBy: 'editor' });
  expect((await world.ranking('daily?edition=app&among=people', editor)).map(([, name]) => name)).toEqual([
    'bob',
    'cy',
    'guest',
  ]);
  expect((await world.get('/editions/app/players?setApart=true', { as: editor })).body.players).toMatchObject(
    [{ id: ann.id }],
  );
  await world.admin('PATCH', `/players/${ann.id}`, { setApart: true });
  for (const wish of [false, null]) expectProblem(await decide(ann, wish), 403, 'forbidden', /operator/);
});
