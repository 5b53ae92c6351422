import type { Feature } from '../feature.ts';
import { thinOldDays } from './job.ts';

export { selectProgress } from './job.ts';
export { type Retention, retentionOf } from './settings.ts';

export const retentionFeature: Feature = { spareWork: thinOldDays };
