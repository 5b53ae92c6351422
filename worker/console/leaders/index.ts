// A day's leaders as a moderator sees them. It is advice: nothing here is public, and nothing here hides a score.

import { Leaders, LeadersQuery } from '../../../shared/contract/fair-play.ts';
import type { Feature } from '../../platform/feature.ts';
import { jsonReply } from '../../platform/http/router.ts';
import { ConsoleRouter } from '../router.ts';
import { listLeaders } from './rules.ts';

const router = new ConsoleRouter();

router.share(
  {
    method: 'get',
    path: '/leaders',
    operationIds: ['getLeaders', 'getEditionLeaders'],
    summary: "A puzzle's leaders, with their moves and the signs of a program",
    query: LeadersQuery,
    responses: { 200: jsonReply(Leaders, 'A page') },
  },
  async ({ services, edition, query }, c) => c.json(await listLeaders(services, edition.id, query)),
);

export const leadersFeature: Feature = router;
