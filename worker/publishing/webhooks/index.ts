import type { Feature } from '../../platform/feature.ts';

export const webhooksFeature: Feature = {
  /** An object does the work, since the hourly run has no queries or subrequests to spare. */
  async upkeep({ env }): Promise<void> {
    await env.WEBHOOK_SENDERS.getByName('upkeep').wakeOverdue();
  },
};
