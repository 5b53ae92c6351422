// Two players share a seeded history, and a third makes all of it alone. Once the two are merged, nothing may tell them from the third.
import { expect, test, vi } from 'vitest';
import { seeded } from '../../shared/engine/random.ts';
import { expectCountsToMatch, merge, mergeFully } from './merging.ts';
import { createWorld, dump, restore, rows } from './world.ts';

/** Far enough apart for several steps, and across the end of a week, a month and a year. */
const DATES = ['2026-05-01', '2026-12-31', '2027-01-01', '2027-01-04'];
const ACTIONS_A_DAY = 14;
/** Equal points at the short end. With four lengths no solve is trimmed, so even the stored scores must agree. */
const EXTRA_MOVES = [0, 4, 40, 600];
/** Some are too fast for a solve, and one is less than the tenth of a second that times are cut to. */
const PAUSES = [1, 40, 700, 3000, 70_000];

async function play(seed, vars = {}) {
  const draw = seeded(`history ${seed}`);
  const pick = (items) => items[draw(items.length)];
  const world = await createWorld({ at: `${DATES[0]}T08:00:00Z`, vars });
  const [first, both] = [await world.player(), await world.player()];
  const leagues = [undefined];
  for (const name of ['One', 'Two']) leagues.push((await world.post('/leagues', both, { name })).body.id);
  const pair = [first];
  const joined = new Set();
  /** A solve counts in all of its player's leagues, so the three are always in the same ones. */
  async function joinAll(players, ids) {
    for (const as of players)
      for (const id of ids) await world.call('PUT', `/leagues/${id}/members/me`, { as });
  }
  // In some histories the second player signs up months later.
  const joinsOn = pick(DATES.slice(0, 2));
  for (const date of DATES) {
    world.travel(`${date}T09:00:00Z`);
    if (date === joinsOn) {
      pair.push(await world.player());
      await joinAll([pair[1]], joined);
    }
    for (let n = 0; n < ACTIONS_A_DAY; n++) {
      world.wait(pick(PAUSES));
      const puzzle = `${date}-${pick(['easy', 'normal', 'normal'])}`;
      const action = pick(['start', 'start', 'scores', 'scores', 'scores', 'finishes']);
      const moves = await world.solution(puzzle, pick(EXTRA_MOVES));
      const body = { start: undefined, scores: { moves, league: pick(leagues) }, finishes: { moves } }[
        action
      ];
      if (body?.league && !joined.has(body.league)) {
        joined.add(body.league);
        await joinAll([...pair, both], [body.league]);
      }
      for (const as of [pick(pair), both])
        expect((await world.post(`/puzzles/${puzzle}/${action}`, as, body)).status).toBeLessThan(300);
    }
  }
  const [into, from] = seed % 2 ? pair : pair.toReversed();
  return { world, into, from, both };
}

/** A player's entries in every ranking, their statistics and their stored play. */
async function recordOf(world, as) {
  const { player, devices, mergedPlayers, leaguesOwned, ...stored } = (
    await world.get('/players/me/export', { as })
  ).body;
  const { id, name, ...statistics } = (await world.get(`/players/${as.id}?limit=100`)).body;
  const { streak, rating, bests, ...today } = (await world.get('/today', { as })).body.player;
  const results = today.results.map(({ challenge: _, ...result }) => result);
  return { createdAt: player.createdAt, stored, statistics, streak, rating, bests, results };
}

/** A total must be the sum of its player's solves, and a merged player must be in no ranking. */
async function expectNothingCountedTwice() {
  const earned = await rows(`select player_id, -sum(best) as key from (
      select player_id, max(points) as best from (
        select player_id, puzzle_id, points from scores
        union all select player_id, puzzle_id, points from packed_scores join history_puzzles using (number))
      group by player_id, puzzle_id)
    where player_id in (select id from players where status = 'active') group by 1 order by 1`);
  expect(
    await rows(`select player_id, key from entries where ranking = 'all-time:points:' order by 1`),
  ).toEqual(earned);
  await expectCountsToMatch();
}

test.each([1, 2, 3, 4, 5, 6])('after history %i, the merged players equal one who did both', async (seed) => {
  const { world, into, from, both } = await play(seed);
  // In half of the histories, all but the last day are packed first.
  if (seed > 3) {
    world.travel('2027-02-08T12:00:00Z');
    await world.upkeep();
  }
  await mergeFully(world, into, from, expectNothingCountedTwice);
  const alone = await recordOf(world, both);
  expect(alone.stored.rankings.length).toBeGreaterThan(20);
  expect(await recordOf(world, into)).toEqual(alone);
});

test('a fault before or after any round trip changes nothing, whoever finishes the merge', async () => {
  vi.spyOn(scheduler, 'wait').mockResolvedValue();
  const { world, into, from, both } = await play(8, { THINNING_WRITES_A_DAY: 'off' });
  // So that the job that finishes a merge has no closed day left to count.
  for (const _ of DATES) await world.upkeep();
  const before = await dump();
  let trips = 0;
  world.fault = () => void trips++;
  expect(await mergeFully(world, into, from)).toBeGreaterThan(1);
  world.fault = undefined;
  expect(await recordOf(world, into)).toEqual(await recordOf(world, both));
  const merged = await dump();

  // The Worker retries the first of these by itself. The second ends the request.
  for (const message of ['Network connection lost.', 'D1 DB is overloaded.']) {
    for (const when of ['before', 'after']) {
      for (let at = 0; at < trips; at++) {
        await restore(before);
        let [trip, reply] = [0, undefined];
        const fault = () => trip++ === at && { [when]: message };
        do reply = await merge(world, into, from, { fault });
        while (reply.body.done === false);
        expect([200, 503]).toContain(reply.status);
        await expectNothingCountedTwice();
        const hasBegun = (await rows('select 1 from merges')).length > 0;
        if (hasBegun && when === 'after') for (const _ of DATES) await world.upkeep();
        else await mergeFully(world, into, from);
        expect(await dump(), `${message} ${when} round trip ${at + 1}`).toEqual(merged);
      }
    }
  }
});
