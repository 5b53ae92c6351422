import type { Feature } from '../feature.ts';
import { adminRoutes } from './admin-routes.ts';
import { pages, routes } from './routes.ts';

export { asEditor, editionOfKey } from './auth.ts';
export { feedKeyOf } from './feed-key.ts';
export { checkHostToken, isHostToken, playerIdOf } from './host-tokens.ts';
export {
  assertRunning,
  findEdition,
  MAIN,
  MAX_EDITIONS,
  MINI,
  noSuchEdition,
  presentEdition,
  readEdition,
} from './lookup.ts';
export { hasPublicNames } from './names.ts';
export { agePictureOfDay, assertPicture, clearUnused } from './pictures.ts';
export {
  contentOfPlan,
  deletePlan,
  isPlanAsSeen,
  NO_PLAN,
  type Plan,
  parsePicture,
  plannedPicture,
  plansBetween,
  putPlan,
  seenPlan,
  versionOfPlan,
} from './plans.ts';
export { changeSettings, presentSettings } from './settings.ts';
export type { EditionRow } from './tables.ts';
export type { Seen } from './versions.ts';

export const editionsFeature: Feature = { routes, adminRoutes, pages };
