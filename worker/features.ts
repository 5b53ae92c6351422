import { accountFeature } from './account/index.ts';
import type { Feature } from './core/feature.ts';
import { playersFeature } from './players/index.ts';
import { puzzlesFeature } from './puzzles/index.ts';
import { rankingsFeature } from './rankings/index.ts';
import { scoresFeature } from './scores/index.ts';
import { statusFeature } from './status/index.ts';

const basics: Feature[] = [puzzlesFeature, playersFeature, scoresFeature, rankingsFeature, statusFeature];

/** The one list of features. Routes, upkeep and deletion all go by it. */
export const features: Feature[] = [...basics, accountFeature(basics)];
