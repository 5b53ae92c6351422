import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { Entry, Period } from '../../shared/contract/rankings.ts';
import { isoWeek } from '../core/calendar.ts';

export type Measure = 'moves' | 'time' | 'points';

export interface Ranking {
  /** A puzzle's id, `2026-W52`, `2026-12` or `all-time`. */
  period: string;
  by: Measure;
  /** None for the ranking of everyone. */
  league?: string | undefined;
  /** For a puzzle, the length of its shortest solution. */
  optimal?: number | null;
}

export const ALL_TIME = 'all-time';

/** Times are ranked in tenths of a second. */
export const TENTH = 100;

/** The stored id. It begins with the period, so that one period's rankings lie together. */
export function rankingId({ period, by, league = '' }: Ranking): string {
  return `${period}:${by}:${league}`;
}

/** `rankingId`, worked out in SQL. */
export function rankingIdSql(period: SQLWrapper, by: Measure, league: SQLWrapper): SQL {
  return sql`(${period} || ${`:${by}:`} || ${league})`;
}

/** The periods in which a day's points count. */
export function periodsOf(date: string): Record<Exclude<Period, 'daily'>, string> {
  return { weekly: isoWeek(date), monthly: date.slice(0, 7), 'all-time': ALL_TIME };
}

/** What a key stands for. Points are stored negated, so that lower is better in every ranking. */
export function resultOf({ by, optimal }: Ranking, key: number): Omit<Entry, 'rank' | 'player'> {
  if (by === 'moves') return { moveCount: key, ...(key === optimal && { perfect: true }) };
  return by === 'time' ? { timeMs: key * TENTH } : { points: -key };
}
