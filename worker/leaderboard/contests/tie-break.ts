// A contest has one winner: among equal moves the shorter time wins, and then the earlier arrival.
// Entries with one key are listed by their `tieBreak`, so a contest's entry packs both into that number.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { TENTH } from '../rankings/ranking.ts';

/** Every contest's tie-break is at least this, and no instant is. */
const LEAST = 2 ** 50;
/** In tenths of a second. It is more than the longest time limit, so an untimed solve comes last. */
const UNTIMED = 2 ** 20 - 1;
/** The arrival counts milliseconds, with the puzzle's midnight in the middle of this range of six days. */
const ARRIVALS = 2 ** 29;

/** Of a row of results. Null unless its puzzle is a contest. */
export const CONTEST_TIE_BREAK: SQL = sql`
  ${LEAST} + coalesce(timeMs / ${TENTH}, ${UNTIMED}) * ${ARRIVALS} + movesSince - contestEndsAt + ${ARRIVALS / 2}`;

export function isContestTieBreak(tieBreak: SQLWrapper): SQL {
  return sql`${tieBreak} >= ${LEAST}`;
}

/** Undefined for an untimed solve, and for a tie-break that is an instant. */
export function timeOfTieBreak(tieBreak: number): number | undefined {
  const tenths = Math.floor((tieBreak - LEAST) / ARRIVALS);
  return tenths < 0 || tenths === UNTIMED ? undefined : tenths * TENTH;
}

/** The time that a contest's tie-break holds, in tenths of a second. */
export function tenthsOf(tieBreak: SQLWrapper): SQL {
  return sql`((cast(${tieBreak} as integer) - ${LEAST}) / ${ARRIVALS})`;
}

/** The lowest tie-break with the same time. */
export function firstWithTimeOf(tieBreak: SQLWrapper): SQL {
  return sql`(${LEAST} + ${tenthsOf(tieBreak)} * ${ARRIVALS})`;
}
