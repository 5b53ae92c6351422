// Who plays and who comes back, worked out once for each closed day. A play writes nothing for it.
import { eq, sql } from 'drizzle-orm';
import { exported } from '../db/export.ts';
import { build, type Params, statement } from '../db/statement.ts';
import type { Feature } from '../feature.ts';
import { mergeStatements } from '../players/index.ts';
import { countClosedDays } from './job.ts';
import { adminRoutes, routes } from './routes.ts';
import { firstDays } from './tables.ts';

export { isCounted } from './progress.ts';

const deleteFirstDays = statement((p: Params<{ player: string }>) =>
  build.delete(firstDays).where(eq(firstDays.playerId, p.player)),
);

/** Of two first days in one edition, the earlier stands. */
const moveFirstDays = mergeStatements(
  ({ from, into }) => sql`
    update or replace ${firstDays} as moved set player_id = ${into}, date = (
      select min(date) from ${firstDays} where player_id in (${from}, ${into}) and edition = moved.edition)
    where player_id = ${from}`,
);

export const engagementFeature: Feature = {
  routes,
  adminRoutes,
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
  spareWork: countClosedDays,
};
