// Which rankings there are. Crediting one solve and rebuilding a player both go by this file.

import type { SQLWrapper } from 'drizzle-orm';
import { type SQL, sql } from 'drizzle-orm';
import type { Entry, Period } from '../../../shared/contract/rankings.ts';
import { isoWeek } from '../../platform/calendar.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { CONTEST_TIE_BREAK, timeOfTieBreak } from '../contests/tie-break.ts';
import { type Measure, markOf, type Ranking, rankingIdSql, TENTH } from './ranking.ts';

const ALL_TIME = 'all-time';

// The SQL below reads results. A result is a player's best on one puzzle, and stands once for each scope that it
// counts in. Its columns are `player`, `puzzle`, `edition`, `date`, `week`, `contestEndsAt`, `league` (which is '' for
// everyone), `isApart`, and `moveCount`, `timeMs` and `points`. `movesSince`, `timeSince` and `pointsSince` say when the player
// first reached those.

interface MeasureDefinition {
  /** What a result adds to the player's key, where lower is better. If it is null, the result does not count. */
  key: SQL;
  tieBreak: SQL;
}

/** An entry shows its key as this field. */
const FIGURES: Record<Measure, { field: keyof Entry; times: number; over: number }> = {
  moves: { field: 'moveCount', times: 1, over: 1 },
  time: { field: 'timeMs', times: TENTH, over: 1 },
  points: { field: 'points', times: -1, over: 1 },
  rating: { field: 'rating', times: -1, over: 10 },
};

const MEASURES: Record<Exclude<Measure, 'rating'>, MeasureDefinition> = {
  moves: {
    key: sql`moveCount`,
    tieBreak: sql`coalesce(${CONTEST_TIE_BREAK}, movesSince)`,
  },
  time: { key: sql`timeMs / ${TENTH}`, tieBreak: sql`timeSince` },
  points: { key: sql`-nullif(points, 0)`, tieBreak: sql`pointsSince` },
};

/** A period of many days. It has one name, which a request finds from a date and SQL from a result. */
interface Span {
  ofDate(date: string): string;
  ofResult: SQL;
}

function datePrefix(length: number): Span {
  return { ofDate: (date) => date.slice(0, length), ofResult: sql`substr(date, 1, ${length})` };
}

export const SPANS: Record<Exclude<Period, 'daily' | 'rating'>, Span> = {
  weekly: { ofDate: isoWeek, ofResult: sql`week` },
  monthly: datePrefix('2026-12'.length),
  'all-time': { ofDate: () => ALL_TIME, ofResult: sql`${ALL_TIME}` },
};

/** An edition's spans are stored under its id, so that its points never meet another's. */
export function periodIn(edition: string, name: string): string {
  return edition === MAIN ? name : `${edition}/${name}`;
}

/** `periodIn`, worked out in SQL from a result. */
export function periodOfResult({ ofResult }: Pick<Span, 'ofResult'>): SQL {
  return sql`iif(edition = ${MAIN}, ${ofResult}, edition || '/' || ${ofResult})`;
}

/** `isTotal`: the ranking adds up the results of many puzzles. */
const RANKINGS: { period: SQL; by: keyof typeof MEASURES; isTotal: boolean }[] = [
  { period: sql`puzzle`, by: 'moves', isTotal: false },
  { period: sql`puzzle`, by: 'time', isTotal: false },
  ...Object.values(SPANS).map((span) => ({
    period: periodOfResult(span),
    by: 'points' as const,
    isTotal: true,
  })),
];

function forEachRanking(value: (ranking: (typeof RANKINGS)[number]) => SQL): SQL {
  const branches = RANKINGS.map((ranking, kind) => sql`when ${kind} then ${value(ranking)}`);
  return sql`case kind ${sql.join(branches, sql` `)} end`;
}

/** Selects what each row of `results` adds to each ranking: `player`, `date`, `period`, `ranking`, `key`, `tieBreak` and `isTotal`. */
export function contributionsOf(results: SQL): SQL {
  const kinds = RANKINGS.map(({ by, isTotal }, kind) => sql`(${kind}, ${by}, ${Number(isTotal)})`);
  const period = forEachRanking((ranking) => ranking.period);
  return sql`
    with kinds (kind, measure, isTotal) as (values ${sql.join(kinds, sql`, `)})
    select player, date, ${period} as period, ${rankingIdSql(period, sql`${markOf(sql`isApart`)} || measure`, sql`league`)} as ranking,
      ${forEachRanking(({ by }) => MEASURES[by].key)} as key,
      ${forEachRanking(({ by }) => MEASURES[by].tieBreak)} as tieBreak, isTotal
    from ${results} cross join kinds where key is not null`;
}

/** The figure that a key stands for, in SQL. */
export function figureOf(by: SQL, key: SQLWrapper): SQL {
  const cases = Object.entries(FIGURES).map(
    ([name, { times, over }]) =>
      sql`when ${name} then ${key} * ${times} / ${sql.raw(over > 1 ? `${over}.0` : '1')}`,
  );
  return sql`case ${by} ${sql.join(cases, sql` `)} end`;
}

/** The `key` and `tieBreak` that a result has in its puzzle's ranking by `measure`. */
export function placeOfResult(measure: SQL): SQL {
  const pick = (part: 'key' | 'tieBreak'): SQL =>
    sql`iif(${measure} = 'time', ${MEASURES.time[part]}, ${MEASURES.moves[part]})`;
  return sql`${pick('key')} as key, ${pick('tieBreak')} as tieBreak`;
}

/** What an entry shows. */
export function resultOf(
  { by, optimal }: Ranking,
  key: number,
  tieBreak: number,
): Omit<Entry, 'rank' | 'player'> {
  const timeMs = timeOfTieBreak(tieBreak);
  return {
    [FIGURES[by].field]: (key * FIGURES[by].times) / FIGURES[by].over,
    ...(timeMs !== undefined && { timeMs }),
    ...(by === 'moves' && key === optimal && { perfect: true }),
  };
}
