// What every feature has said about the rows that belong to a player.

import * as z from 'zod';
import type { Feature, PlayerData } from '../../platform/feature.ts';
import type { MergePlan } from './merge.ts';
import { planMerges } from './merge.ts';

export interface Registry {
  parts: PlayerData[];
  merges: MergePlan;
  exportSchema: z.ZodType;
}

/** Call this at start-up, as it writes SQL. */
export function registryOf(features: Feature[]): Registry {
  const parts = features.flatMap((feature) => feature.playerData ?? []);
  const Row = z.record(z.string(), z.unknown());
  const lists = parts.flatMap((part) => Object.keys(part.exports)).map((name) => [name, z.array(Row)]);
  const exportSchema = z.object({ exportedAt: z.string(), ...Object.fromEntries(lists), player: Row });
  return { parts, merges: planMerges(parts), exportSchema };
}
