// A day's leaders as a moderator sees them. It is advice: nothing here is public, and nothing here hides a score.
import type { Feature } from '../feature.ts';
import { adminRoutes, routes } from './routes.ts';

export const leadersFeature: Feature = { routes, adminRoutes };
