// The results of closed days, for programs, feed readers and newsletters.
import type { Feature } from '../../platform/feature.ts';
import { routes } from './routes.ts';

export const digestFeature: Feature = { routes };
