// Who plays and who comes back, worked out once for each closed day. A play writes nothing for it.

import { eq, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { Engagement, EngagementQuery } from '../../../shared/contract/engagement.ts';
import { EditionQuery } from '../../../shared/contract/fields.ts';
import { exported } from '../../platform/db/export.ts';
import { updateOrReplace } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import type { Feature } from '../../platform/feature.ts';
import { csvReply, sendCsv } from '../../platform/http/csv.ts';
import { jsonReply } from '../../platform/http/router.ts';
import { mergeStatements } from '../../players/identity/merge.ts';
import { ConsoleRouter } from '../router.ts';
import { makeCsv } from './csv.ts';
import { countClosedDays } from './job.ts';
import { readEngagement } from './report.ts';
import { firstDays } from './tables.ts';

const deleteFirstDays = statement((p: Params<{ player: string }>) =>
  build.delete(firstDays).where(eq(firstDays.playerId, p.player)),
);

/** Of two first days in one edition, the earlier stands. */
const moveFirstDays = mergeStatements(({ from, into }) => {
  const either = alias(firstDays, 'either');
  const date = sql`(
    select min(${either.date}) from ${firstDays} ${either}
    where ${either.playerId} in (${from}, ${into}) and ${either.edition} = ${firstDays.edition})`;
  return updateOrReplace(firstDays, { playerId: into, date }, eq(firstDays.playerId, from));
});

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
  playerData: {
    exports: {
      firstDays: exported({
        table: firstDays,
        mine: (player) => eq(firstDays.playerId, player),
        // Without the plus, the first page would begin after the text '-1', and so after the main puzzles' ''.
        order: [sql`+${firstDays.edition}`],
        fields: { edition: sql`nullif(${firstDays.edition}, '')`, date: firstDays.date },
      }),
    },
    erase: (player) => [deleteFirstDays({ player })],
    merge: { begin: moveFirstDays },
  },
  upkeep: countClosedDays,
};
