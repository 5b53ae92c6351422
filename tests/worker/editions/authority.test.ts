// The operator's decision outranks an editor's, and a request that is refused stores nothing.
import { expect, test } from 'vitest';
import { createWorld, dump, expectProblem, OPERATOR, TODAY } from '../world.ts';
import { createPress } from './press.ts';

async function setUp() {
  const world = await createWorld();
  const press = await createPress(world);
  const reader = await press.vouch('1', { name: 'Ada', ref: 'customer-7' });
  await press.solve(reader);
  const path = `/players/${(await press.today(reader)).body.player.id}`;
  const score = `${path}/scores/${(await press.edit('GET', `${path}/scores`)).body.scores[0].id}`;
  return { world, press, reader, path, score };
}

test.each([
  ['alone', false],
  ['after the editor', true],
])('a score that the operator hides %s stays hidden until they restore it', async (_, isEditorFirst) => {
  const { world, press, score } = await setUp();
  if (isEditorFirst) await press.edit('PATCH', score, { hidden: true });
  await world.admin('PATCH', score, { hidden: true });
  expect((await press.edit('PATCH', score, { hidden: true })).status).toBe(204);
  expectProblem(await press.edit('PATCH', score, { hidden: false }), 403, 'forbidden', /operator has hidden/);
  expect(await press.names()).toEqual([]);
  await world.admin('PATCH', score, { hidden: false });
  expect(await press.names()).toEqual(['Ada']);
});

test("the operator's ban outlives an editor's unban and erasure, until the operator lifts it", async () => {
  const { world, press, reader, path } = await setUp();
  await press.edit('PATCH', path, { banned: true });
  await world.admin('PATCH', path, { banned: true });
  const before = await dump();
  const unban = (more?) => press.edit('PATCH', path, { banned: false, ...more });
  expectProblem(await unban({ name: 'Other' }), 403, 'forbidden', /operator has banned/);
  expect(await dump()).toEqual(before);
  expect((await press.edit('DELETE', path)).status).toBe(204);
  expectProblem(await unban(), 403, 'forbidden', /operator has banned/);
  expectProblem(await press.solve(reader), 403, 'banned');
  expect((await world.admin('PATCH', path, { banned: false })).body.banned).toBe(false);
  expect((await press.solve(reader)).status).toBe(201);
});

test('an editor is shown a reader whom only the operator has banned as banned', async () => {
  const { world, press, path } = await setUp();
  await world.admin('PATCH', path, { banned: true });
  expect((await press.edit('GET', `${path}/scores`)).body.player.banned).toBe(true);
  expectProblem(await press.edit('PATCH', path, { banned: false }), 403, 'forbidden', /operator has banned/);
});

test("the operator's name for a reader stands", async () => {
  const { world, press, path } = await setUp();
  await press.edit('PATCH', path, { name: 'Edited' });
  await world.admin('PATCH', path, { name: 'Decent' });
  expectProblem(await press.edit('PATCH', path, { name: 'Ada' }), 403, 'forbidden', /operator has renamed/);
  expect(await press.names()).toEqual(['Decent']);
});

test('a reader who is banned and erased stays erased, whatever they send', async () => {
  const { world, press, reader, path } = await setUp();
  const league = (await world.post('/leagues', await world.player(), { name: 'Club' })).body.id;
  await press.edit('PATCH', path, { banned: true });
  await press.edit('DELETE', path);
  const before = await dump();
  const start = world.start(reader, (await press.puzzle()).id);
  const join = world.call('PUT', `/leagues/${league}/members/me`, { as: reader });
  for (const reply of await Promise.all([start, join, press.solve(reader), press.finish(reader)]))
    expectProblem(reply, 403, 'banned');
  expect(await dump()).toEqual(before);
});

test.each([
  ['a newcomer', '2'],
  ['a reader with a new name', '1'],
])('no refusal stores anything of %s', async (_, sub) => {
  const { world, press } = await setUp();
  const [{ id }, moves] = [await press.puzzle(), await press.solution(2)];
  const as = await press.vouch(sub, { name: 'Secret', ref: 'customer-8' });
  await world.get(`/puzzles/${TODAY}`);
  const before = await dump();
  const statuses = [];
  const send = async (path, body?) => statuses.push((await world.post(`/puzzles/${path}`, as, body)).status);
  await send(`${TODAY}/start`);
  await send(`${id}/scores`, { moves: 'what' });
  await send(`${id}/scores`, { moves, league: 'none' });
  await send(`${id}/finishes`, {});
  world.travel('2026-12-26T00:30:00Z');
  await send(`${id}/start`);
  await send(`${id}/scores`, { moves });
  world.travel('2026-12-28T00:00:00Z');
  await send(`${id}/finishes`, { moves });
  expect(statuses).toEqual([403, 422, 404, 400, 409, 409, 409]);
  expect(await dump()).toEqual(before);
});

test("the operator opens any edition on its editor's paths, even a suspended one, and still outranks the editor", async () => {
  const world = await createWorld();
  const press = await createPress(world, 'courier', { players: 'vouched' });
  const reader = await press.vouch('1', { name: 'Ada' });
  await press.solve(reader);
  const { id } = (await press.today(reader)).body.player;
  const operate = (method, path, body?) =>
    world.call(method, `/editions/courier${path}`, { as: OPERATOR, body });

  const [score] = (await operate('GET', `/players/${id}/scores`)).body.scores;
  expect((await operate('PATCH', `/players/${id}/scores/${score.id}`, { hidden: true })).status).toBe(204);
  expectProblem(
    await press.edit('PATCH', `/players/${id}/scores/${score.id}`, { hidden: false }),
    403,
    'forbidden',
  );

  await press.edit('PATCH', `/players/${id}`, { banned: true });
  await operate('PATCH', `/players/${id}`, { banned: false });
  expect((await press.today(reader)).body.player.banned).toBe(false);

  await world.admin('PATCH', '/editions/courier', { suspended: true });
  expect([(await operate('GET', '/settings')).status, (await press.edit('GET', '/settings')).status]).toEqual(
    [200, 404],
  );
  expectProblem(await world.call('GET', '/editions/%20/settings', { as: OPERATOR }), 401, 'unauthorized');
});

test('the operator finds an erased reader whom they had banned, and can lift that ban', async () => {
  const world = await createWorld();
  const press = await createPress(world, 'courier', { players: 'vouched' });
  const reader = await press.vouch('1', { name: 'Ada' });
  await press.solve(reader);
  const { id } = (await press.today(reader)).body.player;
  await world.admin('PATCH', `/players/${id}`, { banned: true });
  await world.admin('DELETE', `/players/${id}`);
  expect((await world.admin('GET', `/players?q=${id}`)).body.players).toMatchObject([
    { name: 'Erased player', erased: true, banned: true },
  ]);
  await world.admin('PATCH', `/players/${id}`, { banned: false });
  expect((await press.solve(reader)).status).toBe(201);
});
