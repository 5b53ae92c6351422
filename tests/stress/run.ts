// What `npm run stress` tells the parts. Under `npm run test:slow` they run short, on a fixed seed.
import { seeded } from '../../shared/engine/random.ts';

export const SEED = Number(process.env.STRESS_SEED ?? 15);

export const sized = (short, full) => (process.env.STRESS_SEED ? full : short);

export const REQUESTS = sized(3000, Number(process.env.STRESS_REQUESTS));
export const KILLS = sized(2, Number(process.env.STRESS_KILLS));
/** For the parts in which days pass between kills. */
export const KILLS_OVER_DAYS = sized(2, 20);

/** A stream of choices of its own for each name. */
export function dice(name) {
  const below = seeded(`${SEED} ${name}`);
  return {
    below,
    between: (least, most) => least + below(most - least + 1),
    chance: (share) => below(1000) < share * 1000,
    pick: (items) => items[below(items.length)],
  };
}
