// A seeded history is read through every route, thinned and not. Nothing may tell the two apart.
import { expect, test, vi } from 'vitest';
import { toLetters } from '../../shared/engine/move.ts';
import { seeded } from '../../shared/engine/random.ts';
import { solve } from '../../shared/solver/index.ts';
import { padded } from '../support/moves.ts';
import { createPress } from './editions/press.ts';
import { expectCountsToMatch, mergeFully } from './merging.ts';
import { createWorld, dump, restore, rows } from './world.ts';

/** Across the end of a week and a month. The last stays recent. */
const DATES = ['2026-12-31', '2027-01-04', '2027-02-05'];
const LATER = '2027-02-20T12:00:00Z';

async function play(seed) {
  const draw = seeded(`thinning ${seed}`);
  const pick = (items) => items[draw(items.length)];
  const world = await createWorld({ at: `${DATES[0]}T08:00:00Z` });
  const press = await createPress(world, 'courier', { players: 'vouched', contest: true });
  const people = [];
  for (let n = 0; n < 5; n++) people.push(await world.player());
  const league = (await world.post('/leagues', people[0], { name: 'Club' })).body.id;
  const readers = new Set();
  for (const date of DATES) {
    world.travel(`${date}T09:00:00Z`);
    for (let n = 0; n < 30; n++) {
      world.wait(pick([0, 1, 3000, 70_000]));
      const [as, puzzle] = [pick(people), `${date}-${pick(['easy', 'normal', 'normal'])}`];
      if (draw(3) === 0) await world.start(as, puzzle);
      else await world.solve(as, pick([0, 2, 4, 40, 600]), puzzle, { league: pick([league, undefined]) });
    }
    const [contest] = (await press.today()).body.puzzles;
    for (let sub = 0; sub < 4; sub++) {
      const reader = await press.vouch(sub, { name: `Reader ${sub}` });
      const { tiles } = (await world.start(reader, contest.id)).body;
      readers.add((await press.today(reader)).body.player.id);
      world.wait(pick([0, 9000, 9000, 20_000]));
      const moves = padded(toLetters(solve({ ...contest, tiles }).value.moves), pick([0, 0, 2]));
      if (draw(5)) await world.post(`/puzzles/${contest.id}/scores`, reader, { moves });
    }
  }
  return {
    editor: press.editor,
    people,
    ids: [...people.map(({ id }) => id), ...readers],
    league,
    saved: await dump(),
  };
}

/** Every read that has to do with play. */
async function answers(world, { editor, ids, league }) {
  world.wait(6000);
  const paths = [
    '/puzzles',
    '/puzzles?edition=courier',
    '/digest/feed',
    `/digest/feed?league=${league}`,
    '/digest/feed?edition=courier',
  ];
  for (const date of DATES.slice(0, 2)) {
    for (const which of ['', '&by=time', `&league=${league}`, '&edition=courier'])
      paths.push(
        `/rankings/daily?date=${date}${which}&limit=2&player=${ids[1]}`,
        `/rankings/daily?date=${date}${which}&limit=3&around=${ids[which.includes('courier') ? 6 : 2]}`,
        `/admin/api/rankings/daily/csv?date=${date}${which}`,
      );
    for (const period of ['weekly', 'monthly', 'all-time'])
      paths.push(`/rankings/${period}?date=${date}`, `/rankings/${period}?date=${date}&league=${league}`);
    for (const list of ['moves', 'time', 'hidden'])
      paths.push(`/admin/api/leaders?date=${date}&list=${list}`);
    paths.push(
      `/puzzles/${date}-normal/stats?player=${ids[0]}`,
      `/puzzles/courier-${date}/stats?player=${ids[5]}`,
      `/puzzles/${date}-normal/scores/${ids[3]}`,
      `/puzzles/courier-${date}/draw`,
      `/editions/courier/days/${date}/standings`,
      `/admin/api/puzzles/${date}-normal/repeats`,
      `/admin/api/usage?date=${date}`,
    );
  }
  for (const id of ids)
    paths.push(
      `/players/${id}`,
      `/admin/api/players/${id}/scores?limit=100`,
      `/admin/api/players/${id}/export`,
    );
  paths.push('/admin/api/engagement?days=60', '/admin/api/engagement?days=60&edition=courier');

  const replies = {};
  for (const path of paths) {
    const get = (more = '') =>
      path.startsWith('/admin')
        ? world.admin('GET', path.slice('/admin/api'.length) + more)
        : world.get(path + more, { as: editor });
    const { status, body } = await get();
    const { exportedAt, mergedPlayers, freePlan, storage, ...rest } =
      typeof body === 'string' ? { body } : body;
    replies[path] = { status, ...rest };
    if (path.includes('&player=') && body.next)
      replies[path].nextPage = (await get(`&cursor=${body.next}`)).body;
  }
  return replies;
}

/** The same seeded changes to old days, whichever way they are stored. */
async function moderate(world, { people, ids, league }, seed) {
  const draw = seeded(`moderation ${seed}`);
  const hideSome = async (hidden) => {
    for (const id of ids)
      for (const score of (await world.admin('GET', `/players/${id}/scores?limit=100`)).body.scores ?? [])
        if (draw(5) === 0)
          expect((await world.admin('PATCH', `/players/${id}/scores/${score.id}`, { hidden })).status).toBe(
            204,
          );
  };
  await hideSome(true);
  await world.admin('PATCH', `/players/${ids[2]}`, { banned: true });
  await world.call('DELETE', `/leagues/${league}/members/${ids[3]}`, { as: people[0] });
  await mergeFully(world, people[1], people[4]);
  await world.admin('DELETE', `/players/${ids[8]}`);
  await hideSome(false);
  await world.admin('PATCH', `/players/${ids[2]}`, { banned: false });
  await world.call(draw(2) ? 'PUT' : 'DELETE', `/leagues/${league}/members/${ids[3]}`, { as: people[0] });
  await expectCountsToMatch();
}

async function reopen({ saved }, THINNING_WRITES_A_DAY) {
  const world = await createWorld({ at: LATER, keep: true, vars: { THINNING_WRITES_A_DAY } });
  await restore(saved);
  return world;
}

const recentScores = async () =>
  (await rows(`select 1 from scores join puzzles on puzzles.id = puzzle_id where date < ?`, DATES[2])).length;

test.each([1, 2])(
  'after history %i, every route answers the same at every stage of thinning, and after moderation',
  async (seed) => {
    const history = await play(seed);
    const whole = await reopen(history, 'off');
    await whole.upkeep();
    const before = await answers(whole, history);
    expect(Object.values(before).filter(({ status }) => status !== 200).length).toBeLessThan(8);
    const unthinned = await recentScores();
    await moderate(whole, history, seed);
    const after = await answers(whole, history);
    expect(after).not.toEqual(before);

    const partly = await reopen(history, '60');
    await partly.upkeep();
    expect([(await recentScores()) > 0, (await recentScores()) < unthinned]).toEqual([true, true]);
    expect(await answers(partly, history)).toEqual(before);
    await moderate(partly, history, seed);
    expect(await answers(partly, history)).toEqual(after);

    const thinned = await reopen(history, '30000');
    await thinned.upkeep();
    expect(await recentScores()).toBe(0);
    expect(await answers(thinned, history)).toEqual(before);
    await moderate(thinned, history, seed);
    expect(await answers(thinned, history)).toEqual(after);
    await thinned.upkeep();
    expect(await recentScores()).toBe(0);
    expect(await answers(thinned, history)).toEqual(after);
  },
  180_000,
);

test('a fault before or after any write of the job changes no answer, and the next run finishes the work', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const history = await play(3);
  const whole = await reopen(history, 'off');
  await whole.upkeep();
  history.saved = await dump();
  const before = await answers(whole, history);
  const isThinning = (batch) =>
    batch.some(({ sql }) => /^\s*(update|insert into|delete from) "(thinning|entries|scores)"/.test(sql));

  let writes = 0;
  const counted = await reopen(history, '30000');
  counted.fault = (batch) => void (isThinning(batch) && writes++);
  await counted.upkeep();
  const { thinning, ...done } = await dump();
  // A fault before a write leaves what a fault after the one before it does.
  for (const [at, when] of [[0, 'before'], ...Array.from({ length: writes }, (_, at) => [at, 'after'])]) {
    const world = await reopen(history, '30000');
    let write = 0;
    world.fault = (batch) => isThinning(batch) && write++ === at && { [when]: 'D1 DB is overloaded.' };
    await expect(world.upkeep()).rejects.toThrow();
    world.fault = undefined;
    expect(await answers(world, history), `${when} write ${at + 1}`).toEqual(before);
    await world.upkeep();
    expect(await dump()).toMatchObject(done);
  }
}, 180_000);
