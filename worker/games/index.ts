import { MINUTE } from '../core/calendar.ts';
import type { Feature } from '../core/feature.ts';
import { reach } from '../core/objects.ts';
import type { Services } from '../core/services.ts';
import { createRouter } from '../http/router.ts';
import { unlessOff } from '../http/switch.ts';
import { clockOf } from './change.ts';
import { playerData } from './player-data.ts';
import { adminRoutes } from './routes/moderation.ts';
import { playRoutes } from './routes/play.ts';
import { readRoutes } from './routes/read.ts';
import { setupRoutes } from './routes/setup.ts';
import { slotRoutes } from './routes/slots.ts';
import { gamesDue } from './storage/reads.ts';

export { GameClock } from './clock.ts';

const CLOCKS_WOUND_AN_HOUR = 40;

/** For a clock that was never wound, or whose alarm gave up during an outage. */
async function windLateClocks(services: Services): Promise<void> {
  const before = services.runtime.now() - MINUTE;
  const late = await services.db.all(gamesDue({ before, limit: CLOCKS_WOUND_AN_HOUR }));
  await Promise.all(late.map(({ id }) => reach(services.runtime, () => clockOf(services, id).wind(id, 0))));
}

const routes = createRouter();
routes.use('/games/*', unlessOff('TEAM_GAMES', 'team games'));
for (const part of [readRoutes, setupRoutes, slotRoutes, playRoutes]) routes.route('/', part);

export const gamesFeature: Feature = { routes, adminRoutes, playerData, upkeep: windLateClocks };
