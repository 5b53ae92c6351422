import { MINUTE } from '../core/calendar.ts';
import { callWithRetry } from '../core/objects.ts';
import type { Feature } from '../feature.ts';
import { createRouter } from '../http/router.ts';
import { unlessOff } from '../http/switch.ts';
import type { Services } from '../services.ts';
import { clockOf } from './change.ts';
import { playerData } from './player-data.ts';
import { adminRoutes } from './routes/moderation.ts';
import { playRoutes } from './routes/play.ts';
import { readRoutes } from './routes/read.ts';
import { setupRoutes } from './routes/setup.ts';
import { slotRoutes } from './routes/slots.ts';
import { gamesDue } from './storage/reads.ts';

export { GameClock } from './clock.ts';

const MOST_ALARMS_AN_HOUR = 40;

/** For games whose alarm was never set, or ran out of retries during an outage. */
async function scheduleLateAlarms(services: Services): Promise<void> {
  const before = services.runtime.now() - MINUTE;
  const late = await services.db.all(gamesDue({ before, limit: MOST_ALARMS_AN_HOUR }));
  await Promise.all(
    late.map(({ id }) => callWithRetry(services.runtime, () => clockOf(services, id).scheduleAlarm(id, 0))),
  );
}

const routes = createRouter();
routes.use('/games/*', unlessOff('TEAM_GAMES', 'team games'));
for (const part of [readRoutes, setupRoutes, slotRoutes, playRoutes]) routes.route('/', part);

export const gamesFeature: Feature = { routes, adminRoutes, playerData, upkeep: scheduleLateAlarms };
