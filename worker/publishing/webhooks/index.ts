import type { Feature } from '../../platform/feature.ts';
import { overdueWebhooks } from './queries.ts';
import { wakeSender } from './rules.ts';

/** The rest wait for the next hour. */
const WOKEN_IN_AN_HOUR = 40;

export const webhooksFeature: Feature = {
  /** Wakes the webhooks whose alarm was never set, or has used up its retries. */
  async upkeep(services): Promise<void> {
    const overdue = await services.db.all(
      overdueWebhooks({ now: services.runtime.now(), limit: WOKEN_IN_AN_HOUR }),
    );
    await Promise.allSettled(overdue.map(({ id }) => wakeSender(services, id)));
  },
};
