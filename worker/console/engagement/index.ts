// Who plays and who comes back, worked out once for each closed day.

import { Engagement, EngagementQuery } from '../../../shared/contract/engagement.ts';
import { EditionQuery } from '../../../shared/contract/fields.ts';
import type { Feature } from '../../platform/feature.ts';
import { csvReply, sendCsv } from '../../platform/http/csv.ts';
import { jsonReply } from '../../platform/http/router.ts';
import { ConsoleRouter } from '../router.ts';
import { makeCsv } from './csv.ts';
import { countClosedDays } from './job.ts';
import { readEngagement } from './report.ts';

const router = new ConsoleRouter();
const common = { method: 'get', query: EngagementQuery, operatorsQuery: EditionQuery.shape } as const;

router.share(
  {
    ...common,
    path: '/engagement',
    operationIds: ['getEngagement', 'getEditionEngagement'],
    summary: "Who played an edition's closed days, and who came back",
    responses: { 200: jsonReply(Engagement, 'The days') },
  },
  async ({ services, edition, query }, c) => c.json(await readEngagement(services, edition, query)),
);

router.share(
  {
    ...common,
    path: '/engagement/csv',
    operationIds: ['exportEngagement', 'exportEditionEngagement'],
    summary: "An edition's engagement as CSV",
    responses: { 200: csvReply('A row for each day') },
  },
  async ({ services, edition, query }, c) =>
    sendCsv(c, makeCsv(edition, (await readEngagement(services, edition, query)).days)),
);

export const engagementFeature: Feature = {
  ...router,
  upkeep: countClosedDays,
};
