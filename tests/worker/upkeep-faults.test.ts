// D1 goes down at each round trip of the hourly job, while it closes a contest, counts engagement and thins a day.
import { expect, test, vi } from 'vitest';
import { toLetters } from '../../shared/engine/move.ts';
import { solve } from '../../shared/solver/index.ts';
import { createPress } from './editions/press.ts';
import { createWorld, dump, restore } from './world.ts';

const LATER = { at: '2026-12-29T12:00:00Z', vars: { KEEP_DAYS: '1' }, keep: true };
const LOST = 'D1_ERROR: Network connection lost.';

async function playDay() {
  const world = await createWorld();
  await world.solve(await world.player('Ada'));
  const press = await createPress(world, 'courier', { players: 'vouched', contest: true });
  const [puzzle] = (await press.today()).body.puzzles;
  for (const sub of ['bob', 'cy']) {
    const reader = await press.vouch(sub);
    const { tiles } = (await world.start(reader, puzzle.id)).body;
    const moves = toLetters(solve({ ...puzzle, tiles }).value.moves);
    await world.post(`/puzzles/${puzzle.id}/scores`, reader, { moves });
  }
  return dump();
}

/** What is stored after an hour with `fault` and two without, but for thinning's count of its own writes. */
async function storedAfter(saved, fault) {
  const world = await createWorld(LATER);
  await restore(saved);
  world.fault = fault;
  await world.upkeep().catch((error) => expect(error.code).toBe('unavailable'));
  world.fault = undefined;
  for (let hour = 0; hour < 2; hour++) await world.upkeep();
  const { thinning, ...tables } = await dump();
  return { ...tables, thinnedUntil: thinning[0].next_date };
}

test('the next hours finish what an outage cut short, as if there had been none', async () => {
  vi.spyOn(scheduler, 'wait').mockResolvedValue();
  const saved = await playDay();
  let trips = 0;
  const undisturbed = await storedAfter(saved, () => void trips++);
  expect(undisturbed).toMatchObject({
    scores: [],
    closed_contests: [{ size: 2 }],
    engagement_days: [{}, {}],
  });

  for (let from = 0; from < trips; from++)
    for (const when of ['before', 'after']) {
      let trip = 0;
      const outage = () => {
        const at = trip++;
        return at >= from && { [at === from ? when : 'before']: LOST };
      };
      expect(await storedAfter(saved, outage), `${when} round trip ${from + 1}`).toEqual(undisturbed);
    }
});
