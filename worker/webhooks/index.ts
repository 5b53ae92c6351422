import type { Feature } from '../feature.ts';
import { adminRoutes, routes } from './routes.ts';

export { WebhookSender } from './sender.ts';

export const webhooksFeature: Feature = {
  routes,
  adminRoutes,
  /** An object does the work, since the hourly run has no queries or subrequests to spare. */
  async upkeep({ env }): Promise<void> {
    await env.WEBHOOK_SENDERS?.getByName('upkeep').wakeOverdue();
  },
};
