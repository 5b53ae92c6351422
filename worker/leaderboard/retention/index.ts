import type { Feature } from '../../platform/feature.ts';
import { thinOldDays } from './job.ts';

export const retentionFeature: Feature = { spareWork: thinOldDays };
