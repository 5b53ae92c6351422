import type { Feature } from '../core/feature.ts';
import { deleteScores, deleteStarts } from './queries.ts';
import { routes } from './routes.ts';
import { scores, starts } from './tables.ts';

export const scoresFeature: Feature = {
  routes,
  playerData: {
    tables: [scores, starts],
    erase: (player) => [deleteScores({ player }), deleteStarts({ player })],
  },
};
