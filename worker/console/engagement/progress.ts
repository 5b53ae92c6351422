// How far each edition's days have been counted.

import type { SQL, SQLWrapper } from 'drizzle-orm';
import { sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { engagementDays } from './tables.ts';

const counted = alias(engagementDays, 'counted');
const listed = alias(puzzles, 'listed');

/** The date of an edition's first puzzle after `date`, or null. */
export function nextDateIn(edition: SQLWrapper, date: SQLWrapper): SQL<string | null> {
  return sql`(
    select min(${listed.date}) from ${puzzles} ${listed} where ${listed.edition} = ${edition} and ${listed.date} > ${date})`;
}

/** When an edition's day closes. Null if it has no puzzle. */
export function closingOf(edition: SQLWrapper, date: SQLWrapper): SQL<number | null> {
  return sql`(
    select max(${listed.closesAt}) from ${puzzles} ${listed} where ${listed.edition} = ${edition} and ${listed.date} = ${date})`;
}

export function lastCountedIn(edition: SQLWrapper): SQL<string | null> {
  return sql`(select max(${counted.date}) from ${engagementDays} ${counted} where ${counted.edition} = ${edition})`;
}

/** The date of the edition's oldest puzzle that is not counted, or null. */
export function nextToCountIn(edition: SQLWrapper): SQL<string | null> {
  return nextDateIn(edition, sql`coalesce(${lastCountedIn(edition)}, '')`);
}
