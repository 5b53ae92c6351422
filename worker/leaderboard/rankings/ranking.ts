import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { optimalOf } from '../../puzzles/daily/rules.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';

/** Times are ranked in tenths of a second. */
export const TENTH = 100;

export type Measure = 'moves' | 'time' | 'points';

export interface Ranking {
  /** A puzzle's id, or a span as it is stored: `2026-W52`, `2026-12`, `all-time` or `courier/2026-12`. */
  period: string;
  /** What a reply calls the period, if that is something else. */
  name?: string;
  by: Measure;
  /** None for the ranking of everyone. */
  league?: string | undefined;
  /** For a puzzle, the length of its shortest solution. */
  optimal?: number | null;
  /** A date in its period, if that is over. Such a ranking may have been thinned. */
  pastDate?: string | undefined;
  /** No more solves can arrive. */
  isClosed?: boolean;
  /** It is a contest's ranking by moves, in which time and arrival settle every tie. */
  hasNoTies?: boolean;
}

export function rankingOfPuzzle(puzzle: PuzzleRow, by: 'moves' | 'time', league?: string): Ranking {
  const hasNoTies = puzzle.contest !== null && by === 'moves';
  return { period: puzzle.id, by, league, optimal: optimalOf(puzzle), hasNoTies };
}

/** The stored id. It begins with the period, so that one period's rankings lie together. */
export function rankingId({ period, by, league = '' }: Ranking): string {
  return `${period}:${by}:${league}`;
}

/** `rankingId`, worked out in SQL. */
export function rankingIdSql(period: SQLWrapper, by: Measure | SQLWrapper, league: SQLWrapper): SQL {
  return sql`(${period} || ':' || ${by} || ':' || ${league})`;
}

/** Whether `ranking` is the id of one of a period's rankings. It is a range, so an index can serve it. */
export function isOfPeriod(ranking: SQLWrapper, period: SQLWrapper): SQL {
  return sql`${ranking} > ${period} || ':' and ${ranking} < ${period} || ';'`;
}

/** Whether `ranking` is the id of one of a league's rankings. */
export function isOfLeague(ranking: SQLWrapper, league: SQLWrapper): SQL {
  return sql`substr(${ranking}, -1 - length(${league})) = ':' || ${league}`;
}
