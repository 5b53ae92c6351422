import { type SQL, sql } from 'drizzle-orm';
import { editions } from './tables.ts';

/** Whether anyone may see the names that an edition's host gives its readers. */
export function hasPublicNames(edition: SQL): SQL {
  return sql`exists (select 1 from ${editions} home where home.id = ${edition} and home.names = 'public')`;
}
