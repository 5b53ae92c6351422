import type { Feature } from '../../platform/feature.ts';
import { today } from './days.ts';
import { nextUnsearched } from './queries.ts';
import { routes } from './routes.ts';
import { wakeSolver } from './rules.ts';

export const puzzlesFeature: Feature = {
  routes,
  async upkeep(services): Promise<void> {
    // After a change of DAY_TIME_ZONE, looking at the day moves its end to the new midnight.
    await today(services);
    if (await services.db.first(nextUnsearched({}))) await wakeSolver(services);
  },
};
