// SQL for work that follows each edition's days as they close.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { puzzles } from './tables.ts';

/** The date of an edition's first puzzle after `date`, or null. */
export function nextDateIn(edition: SQLWrapper, date: SQLWrapper): SQL {
  return sql`(select min(later.date) from ${puzzles} later where later.edition = ${edition} and later.date > ${date})`;
}

/** When an edition's day closes. Null if it has no puzzle. */
export function closingOf(edition: SQLWrapper, date: SQLWrapper): SQL {
  return sql`(select max(drawn.closes_at) from ${puzzles} drawn where drawn.edition = ${edition} and drawn.date = ${date})`;
}
