// How far thinning has come, for SQL to go by.
import type { SQL, SQLWrapper } from 'drizzle-orm';
import { eq, sql } from 'drizzle-orm';
import { valueIn } from '../../platform/db/sql.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { thinning } from './tables.ts';

export const IS_THE_ROW: SQL = eq(thinning.id, 1);

export const RANKED_FROM: SQL<string> = sql`coalesce(${valueIn(thinning.rankedFrom, IS_THE_ROW)}, '')`;
export const PACKED_UNTIL: SQL<string> = sql`coalesce(${valueIn(thinning.packedUntil, IS_THE_ROW)}, '')`;

export function isThinned(date: SQLWrapper): SQL {
  return sql`(${date} < ${RANKED_FROM})`;
}

/** The first date from `from` and before `until` that has a puzzle which meets the condition, or else `until`. */
export function firstDate(from: SQLWrapper, condition: SQL, until: SQLWrapper): SQL {
  return sql`coalesce((
    select ${puzzles.date} from ${puzzles} where ${puzzles.date} >= ${from} and ${puzzles.date} < ${until} and ${condition}
    order by ${puzzles.date} limit 1), ${until})`;
}
