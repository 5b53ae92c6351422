import type { SQL } from 'drizzle-orm';
import { sql } from 'drizzle-orm';
import type { Params } from '../../platform/db/statement.ts';
import { statement } from '../../platform/db/statement.ts';
import type { Feature } from '../../platform/feature.ts';
import { thinOldDays } from './job.ts';

/** `mayThin` gives the condition on which a higher part of the Worker can do without a date's starts and scores. */
export function retentionFeature(mayThin: (date: SQL) => SQL): Feature {
  const selectMayThin = statement((p: Params<{ date: string }>) => sql`select 1 where ${mayThin(p.date)}`);
  return { spareWork: (services) => thinOldDays(services, selectMayThin) };
}
