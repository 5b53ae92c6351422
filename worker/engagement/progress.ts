// How far each edition's days have been counted.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { nextDateIn, puzzleFacts } from '../puzzles/index.ts';
import { engagementDays } from './tables.ts';

export function lastCountedIn(edition: SQLWrapper): SQL {
  return sql`(select max(counted.date) from ${engagementDays} counted where counted.edition = ${edition})`;
}

/** The date of the edition's oldest puzzle that is not counted, or null. */
export function nextToCountIn(edition: SQLWrapper): SQL {
  return nextDateIn(edition, sql`coalesce(${lastCountedIn(edition)}, '')`);
}

/** Whether a date is counted in every edition that had a puzzle on it. Until then its starts and scores are needed. */
export function isCounted(date: SQLWrapper): SQL {
  return sql`not exists (
    select 1 from ${puzzleFacts} fact where fact.date = ${date} and not exists (
      select 1 from ${engagementDays} counted where counted.edition = fact.edition and counted.date = fact.date))`;
}
