import type { Feature } from '../core/feature.ts';
import { deletePlayer, deleteSessions } from './queries.ts';
import { routes } from './routes.ts';
import { players, sessions } from './tables.ts';

export { asAnyPlayer, asPlayer, assertActive } from './auth.ts';
export { isActive, nextDeleted, type PlayerRow, playerById } from './queries.ts';
export { retire } from './rules.ts';
export { players };

export const playersFeature: Feature = {
  routes,
  playerData: {
    tables: [players, sessions],
    erase: (id) => [deleteSessions({ id, keep: '' }), deletePlayer({ id })],
  },
};
