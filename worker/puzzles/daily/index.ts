import type { Feature } from '../../platform/feature.ts';
import { nextUnsearched } from './queries.ts';
import { routes } from './routes.ts';
import { wakeSolver } from './rules.ts';

export const puzzlesFeature: Feature = {
  routes,
  async upkeep(services): Promise<void> {
    if (await services.db.first(nextUnsearched({}))) await wakeSolver(services);
  },
};
