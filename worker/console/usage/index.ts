import { Usage, UsageQuery } from '../../../shared/contract/admin.ts';
import type { Feature } from '../../platform/feature.ts';
import { createRouter, jsonReply, problems } from '../../platform/http/router.ts';
import { asOperator } from '../guard.ts';
import { readUsage } from './counts.ts';

const adminRoutes = createRouter();

adminRoutes.openapi(
  {
    method: 'get',
    path: '/usage',
    operationId: 'getUsage',
    summary: "A day's counts, how much of the free plan they use, and when the database will be full",
    ...asOperator,
    request: { query: UsageQuery },
    responses: { 200: jsonReply(Usage, 'The counts'), ...problems('invalid_request') },
  },
  async (c) => c.json(await readUsage(c.get('services'), c.req.valid('query').date), 200),
);

export const usageFeature: Feature = { adminRoutes };
