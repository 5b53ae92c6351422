import { expect, test } from 'vitest';
import { toLetters } from '../../shared/engine/move.ts';
import { solve } from '../../shared/solver/index.ts';
import { coachedMoves } from '../support/learner.ts';
import { padded } from '../support/moves.ts';
import { seededBytes } from '../support/seeded-bytes.ts';
import { expectCountsToMatch } from './merging.ts';
import { createWorld, expectProblem, rows } from './world.ts';

const DAY = 86_400_000;
const found = {};

/** A world in which every day has the same boards, so that each is searched once. */
async function createField(options?) {
  const world = await createWorld({ judging: true, ...options });
  async function play(as, level, how, extra = 0) {
    const puzzle = (await world.get(`/puzzles/daily?difficulty=${level}&fresh=${Math.random()}`)).body;
    const kept = found[level];
    const moves = padded(how === 'solver' ? kept.shortest : toLetters(coachedMoves(kept.board)), extra);
    return (await world.post(`/puzzles/${puzzle.id}/scores`, as, { moves })).body;
  }
  async function open() {
    const { puzzles } = (await world.get(`/today?fresh=${Math.random()}`)).body;
    for (const { id, difficulty, width, height, tiles } of puzzles) {
      if (difficulty === 'normal') continue;
      const board = { width, height, tiles };
      found[difficulty] ??= { board, shortest: toLetters(solve(board).value.moves) };
      const kept = found[difficulty];
      await rows(
        'update puzzles set tiles = ?, shortest = ?, searched = 1 where id = ?',
        JSON.stringify(kept.board.tiles),
        kept.shortest,
        id,
      );
    }
    // The Worker forgets what it has read of the puzzles.
    world.wait(61_000);
  }
  await open();
  const nextDay = (days = 1) => {
    world.wait(days * DAY - 61_000);
    return open();
  };
  return { world, play, nextDay };
}

const field = (options?) => createField({ randomBytes: seededBytes('fair play'), ...options });

test("a newcomer's shortest solution of Hard sets them apart in its reply, and costs them nothing", async () => {
  const { world, play } = await field();
  const [ada, bot] = [await world.player('Ada'), await world.player('Bot')];
  await play(ada, 'hard', 'person');
  expect(await play(bot, 'hard', 'solver', 4)).toMatchObject({
    rank: 1,
    total: 2,
    points: 100,
    people: null,
    setApart: true,
  });
  expect((await world.get('/today', { as: ada })).body.player).toMatchObject({
    setApart: false,
    results: [{ rank: 2, total: 2, people: { rank: 1, total: 1 } }],
  });
  for (const path of ['daily?difficulty=hard', 'weekly?', 'monthly?', 'all-time?']) {
    const names = async (among) => (await world.ranking(`${path}&among=${among}`)).map(([, name]) => name);
    expect([await names('people'), await names('everyone')], path).toEqual([['Ada'], ['Bot', 'Ada']]);
  }
  expect((await world.get('/rankings/weekly?among=people')).body).toMatchObject({ total: 1, everyone: 2 });
  expect(JSON.stringify((await world.get(`/players/${bot.id}`)).body)).not.toMatch(/apart/i);
  expect((await world.admin('GET', '/players?setApart=true')).body.players).toMatchObject([
    {
      name: 'Bot',
      setApart: true,
      setApartBy: 'solves',
      setApartReason: expect.stringContaining('1 of their last 1'),
    },
  ]);
  world.wait(DAY);
  const digest = (await world.get('/digest')).body.puzzles.at(-1);
  expect([digest.total, digest.leaders.map(({ player }) => player.name)]).toEqual([1, ['Ada']]);
  await expectCountsToMatch();
});

test('one lucky solve does not set a regular apart, and a habit does', async () => {
  const { world, play, nextDay } = await field();
  const ada = await world.player();
  const verdicts = [];
  for (const how of [
    'person',
    'person',
    'person',
    'person',
    'solver',
    'person',
    'solver',
    'solver',
    'solver',
  ]) {
    verdicts.push((await play(ada, 'hard', how)).setApart);
    await nextDay();
  }
  expect(verdicts).toEqual([...Array(8).fill(false), true]);
});

test("a solver's solve after an honest one counts, and clean play brings the player back", async () => {
  const { world, play, nextDay } = await field();
  const ada = await world.player();
  expect((await play(ada, 'hard', 'person')).setApart).toBe(false);
  const verdicts = [(await play(ada, 'hard', 'solver')).setApart];
  for (let day = 0; day < 4; day++) {
    await nextDay();
    verdicts.push((await play(ada, 'hard', 'person')).setApart);
  }
  expect(verdicts).toEqual([true, true, true, true, false]);
  expect(await world.ranking('daily?difficulty=hard&among=people&date=2026-12-25')).toHaveLength(1);
  await expectCountsToMatch();
});

test('a shortest solution of Easy says little once, and much on five days', async () => {
  const { world, play, nextDay } = await field({ vars: { KEEP_DAYS: '1' } });
  const ada = await world.player();
  const verdicts = [];
  for (let day = 0; day < 5; day++) {
    await play(ada, 'hard', 'person');
    verdicts.push((await play(ada, 'easy', 'solver')).setApart);
    await nextDay();
    await world.upkeep();
  }
  expect(await rows('select 1 from packed_scores')).not.toEqual([]);
  expect(verdicts).toEqual([false, false, false, false, true]);
});

test('playing on the edge moves a history back only once in 30 days', async () => {
  const { world, play, nextDay } = await field();
  const ada = await world.player();
  const returns = [];
  let isApart = false;
  for (let day = 0; day < 42; day++) {
    const { setApart } = await play(ada, 'hard', isApart ? 'person' : 'solver');
    if (isApart && !setApart) returns.push(day);
    isApart = setApart;
    await nextDay();
  }
  expect(returns).toEqual([4, 34]);
});

test("a moderator's decision holds, until it is withdrawn", async () => {
  const { world, play, nextDay } = await field();
  const bot = await world.player();
  await play(bot, 'hard', 'solver');
  const decide = async (setApart) => (await world.admin('PATCH', `/players/${bot.id}`, { setApart })).body;
  expect(await decide(false)).toMatchObject({
    setApart: false,
    setApartBy: 'operator',
    setApartReason: null,
  });
  await nextDay();
  expect((await play(bot, 'hard', 'solver')).people).toEqual({ rank: 1, total: 1 });
  expect(await decide(null)).toMatchObject({ setApart: false, setApartBy: 'solves' });
  await nextDay();
  expect((await play(bot, 'hard', 'solver')).setApart).toBe(true);
  expectProblem(await world.admin('PATCH', '/players/nobody', { setApart: true }), 404, 'not_found');
});

test('nobody shakes it off by merging into a new player', async () => {
  const { world, play } = await field();
  const [bot, fresh] = [await world.player(), await world.player()];
  await play(bot, 'hard', 'solver');
  await play(fresh, 'easy', 'person');
  await world.post('/players/me/merge', fresh, { token: bot.token });
  expect([await world.ranking('weekly?among=people'), await world.ranking('weekly')]).toMatchObject([
    [],
    [[1, fresh.name, expect.any(Number)]],
  ]);
  await expectCountsToMatch();
});

test('a lost reply leaves the verdict to the solve that is sent again', async () => {
  for (const failing of [2, 3, 4]) {
    const { world, play } = await field();
    const bot = await world.player();
    await world.get('/puzzles/2026-12-25-hard');
    let batches = 0;
    const fault = () => {
      if (++batches === failing) throw new Error('D1 is overloaded');
    };
    const body = { moves: found.hard.shortest };
    await world.call('POST', '/puzzles/2026-12-25-hard/scores', { as: bot, body, fault });
    expect(await play(bot, 'hard', 'solver')).toMatchObject({ setApart: true, rank: 1, total: 1 });
    expect(await rows('select rated_points from first_days')).toEqual([{ rated_points: '[100]' }]);
  }
});
