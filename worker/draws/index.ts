import type { Feature } from '../feature.ts';
import { routes } from './routes.ts';

export { readDraw } from './rules.ts';

export const drawsFeature: Feature = { routes };
