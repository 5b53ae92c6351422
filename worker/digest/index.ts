// The results of closed days, for programs, feed readers and newsletters.
import type { Feature } from '../feature.ts';
import { routes } from './routes.ts';

export { readDigest } from './rules.ts';

export const digestFeature: Feature = { routes };
