// What an editor does that needs puzzles, players or scores.
import type { Feature } from '../feature.ts';
import { createRouter } from '../http/router.ts';
import { calendarRoutes } from './routes/calendar.ts';
import { readerRoutes } from './routes/readers.ts';
import { settingsRoutes } from './routes/settings.ts';

export { findVouchedReader } from './readers.ts';

export const studioFeature: Feature = {
  routes: createRouter().route('/', settingsRoutes).route('/', calendarRoutes).route('/', readerRoutes),
};
