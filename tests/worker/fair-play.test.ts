import { expect, test } from 'vitest';
import { toLetters } from '../../shared/engine/move.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import { solve } from '../../shared/solver/index.ts';
import { coachedMoves } from '../support/learner.ts';
import { padded } from '../support/moves.ts';
import { createPress } from './editions/press.ts';
import { createWorld, expectProblem, rows, TODAY } from './world.ts';

/** It needs more than 40 moves. */
const BOARD = scramble({ seed: 'fair play', difficulty: 'hard' });
const SHORTEST = toLetters(solve(BOARD).value.moves);
const COACHED = toLetters(coachedMoves(BOARD));

async function worldWithHardBoard() {
  const world = await createWorld();
  await world.get(`/puzzles/${TODAY}`);
  const tiles = JSON.stringify(BOARD.tiles);
  await rows('update puzzles set tiles = ?, shortest = ?, searched = 1 where id = ?', tiles, SHORTEST, TODAY);
  // Until then the Worker remembers the board that it drew.
  world.wait(60_000);
  async function send(player, moves) {
    await world.start(player);
    world.wait(60_000);
    expect((await world.post(`/puzzles/${TODAY}/scores`, player, { moves })).status).toBe(201);
    return player;
  }
  const leaders = async (query = '') => (await world.admin('GET', `/leaders?${query}`)).body;
  return { world, send, leaders };
}

const marks = ({ leaders }) =>
  leaders.map(({ rank, player, score }) => [rank, player.name, score.machineLike, score.repeated]);

test('the operator sees who is machine-like and who repeats, and hides and restores a score', async () => {
  const { world, send, leaders } = await worldWithHardBoard();
  const bot = await send(await world.player('Bot'), SHORTEST);
  await send(await world.player('Copy'), padded(SHORTEST, 4));
  const ada = await send(await world.player('Ada'), padded(COACHED, 2));
  await send(ada, COACHED);

  const page = await leaders();
  expect(page).toMatchObject({ date: '2026-12-25', board: BOARD, tooEasy: false, next: null });
  expect(marks(page)).toEqual([
    [1, 'Bot', true, true],
    [2, 'Copy', true, true],
    [3, 'Ada', false, false],
  ]);
  expect(page.leaders[2].score).toMatchObject({ moves: COACHED, timeMs: null, reasons: [] });
  expect((await leaders('list=time')).leaders[2].score.moves).toBe(padded(COACHED, 2));
  expect((await world.admin('GET', `/puzzles/${TODAY}/repeats`)).body.repeats).toMatchObject([
    { moveCount: SHORTEST.length, total: 2, players: [{ name: 'Bot' }, { name: 'Copy' }] },
  ]);
  expect((await world.ranking('daily')).map(([, name]) => name)).toEqual(['Bot', 'Copy', 'Ada']);

  const score = `/players/${bot.id}/scores/${page.leaders[0].score.id}`;
  await world.admin('PATCH', score, { hidden: true });
  expect(marks(await leaders())[0]).toEqual([1, 'Copy', true, true]);
  expect(marks(await leaders('list=hidden'))).toEqual([[null, 'Bot', true, true]]);
  await world.admin('PATCH', score, { hidden: false });
  expect((await leaders('list=hidden')).leaders).toEqual([]);

  world.travel('2026-12-28T12:00:00Z');
  expect(await leaders('date=2026-12-25')).toEqual(page);
  expect(await leaders('date=2026-12-25&difficulty=easy')).toMatchObject({ leaders: [] });
  expect(await leaders()).toMatchObject({ date: '2026-12-28', board: null, leaders: [] });
  expectProblem(await world.get('/admin/api/leaders', { as: ada }), 401, 'unauthorized');
});

test('a repeat names its first sender, though the copy is shorter and ranks higher', async () => {
  const { world, send, leaders } = await worldWithHardBoard();
  const copy = await world.player('Copy');
  const ada = await send(await world.player('Ada'), padded(COACHED, 4));
  await send(copy, COACHED);
  await send(await world.player('Late'), padded(COACHED, 6));
  await send(await world.player('Bot'), SHORTEST);
  const senders = async () =>
    (await leaders()).leaders.map(({ player, score }) => [player.name, score.firstSentBy?.name]);
  expect(await senders()).toEqual([
    ['Bot', undefined],
    ['Copy', 'Ada'],
    ['Ada', 'Ada'],
    ['Late', 'Ada'],
  ]);

  await world.admin('PATCH', `/players/${ada.id}`, { banned: true });
  expect(await senders()).toContainEqual(['Copy', 'Ada']);
  await world.admin('DELETE', `/players/${ada.id}`);
  expect(JSON.stringify(await leaders())).not.toContain('Ada');
});

test('a page of very long solves is cut short, and the next goes on from there', async () => {
  const { world, send, leaders } = await worldWithHardBoard();
  for (const extra of [1000, 1200, 9000]) await send(await world.player(), padded(SHORTEST, extra));
  const first = await leaders();
  const second = await leaders(`cursor=${first.next}`);
  expect([first, second].map((page) => page.leaders.map(({ rank }) => rank))).toEqual([[1, 2], [3]]);
  expect(second).toMatchObject({ leaders: [{ score: { machineLike: true } }], next: null });
});

test("an editor gets neither a contest's board nor its moves until it closes, and looking draws no day", async () => {
  const world = await createWorld();
  const press = await createPress(world, 'courier', { players: 'vouched', contest: true });
  expect((await press.edit('GET', '/leaders')).body.leaders).toEqual([]);
  expect(await rows(`select id from puzzles where edition = 'courier'`)).toEqual([]);

  const ann = await press.vouch('ann');
  const [{ id }] = (await press.today()).body.puzzles;
  const { tiles } = (await world.start(ann, id)).body;
  const board = { width: 3, height: 3, tiles };
  const moves = toLetters(solve(board).value.moves);
  world.wait(30_000);
  await world.post(`/puzzles/${id}/scores`, ann, { moves });
  async function shown() {
    const { body } = await press.edit('GET', '/leaders?date=2026-12-25');
    const [{ player, score }] = body.leaders;
    const path = `/players/${player.id}/scores`;
    const lists = [await press.edit('GET', path), await world.admin('GET', path)];
    return [body.board, score.moves, ...lists.map((list) => list.body.scores[0].moves)];
  }
  expect(await shown()).toEqual([null, '', '', '']);
  world.travel('2026-12-26T01:00:00Z');
  expect(await shown()).toEqual([board, moves, moves, moves]);
  expectProblem(await world.get('/editions/courier/leaders', { as: ann }), 401, 'unauthorized');
});
