import { MINUTE } from '../../platform/calendar.ts';
import type { Feature } from '../../platform/feature.ts';
import { createRouter } from '../../platform/http/router.ts';
import { unlessOff } from '../../platform/http/switch.ts';
import { callWithRetry } from '../../platform/objects.ts';
import type { Services } from '../../platform/services.ts';
import { clockOf } from './change.ts';
import { playerData } from './player-data.ts';
import { playRoutes } from './routes/play.ts';
import { readRoutes } from './routes/read.ts';
import { setupRoutes } from './routes/setup.ts';
import { slotRoutes } from './routes/slots.ts';
import { gamesDue } from './storage/reads.ts';

const MAX_ALARMS_AN_HOUR = 40;

/** For games whose alarm was never set, or ran out of retries during an outage. */
async function scheduleLateAlarms(services: Services): Promise<void> {
  const before = services.runtime.now() - MINUTE;
  const late = await services.db.all(gamesDue({ before, limit: MAX_ALARMS_AN_HOUR }));
  await Promise.all(
    late.map(({ id }) => callWithRetry(services.runtime, () => clockOf(services, id).scheduleAlarm(id, 0))),
  );
}

const routes = createRouter();
routes.use('/games/*', unlessOff('TEAM_GAMES', 'team games'));
for (const part of [readRoutes, setupRoutes, slotRoutes, playRoutes]) routes.mountAt('', part);

export const teamsFeature: Feature = { routes, playerData, upkeep: scheduleLateAlarms };
