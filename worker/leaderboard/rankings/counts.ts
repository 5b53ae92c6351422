// Reading the counts, and clearing them away.
import type { SQL, SQLWrapper } from 'drizzle-orm';
import { eq, sql } from 'drizzle-orm';
import { commas, valueIn } from '../../platform/db/sql.ts';
import { build } from '../../platform/db/statement.ts';
import { isOfPeriod } from './ranking.ts';
import { counts } from './tables.ts';

/** The size of a ranking. */
export function totalOf(ranking: SQLWrapper): SQL<number> {
  return sql`(select coalesce(sum(${counts.n}), 0) from ${counts} where ${counts.ranking} = ${ranking} and ${counts.level} = 0)`;
}

/** Whether a row of `counts` is an exact one of this ranking. */
export function isExactCountOf(ranking: SQLWrapper): SQL {
  return sql`${counts.ranking} = ${ranking} and ${counts.level} = 1`;
}

/** How many entries have this very key. */
export function tiedAt(ranking: SQLWrapper, key: SQLWrapper): SQL<number> {
  return sql`coalesce(${valueIn(counts.n, isExactCountOf(ranking), eq(counts.bucket, key))}, 0)`;
}

/** `periods` is a JSON array, and `condition` may read each as `period.value`. */
export function deleteCountsOf(periods: SQL, condition: SQL, limit: SQL = sql`-1`): SQLWrapper {
  const key = commas([counts.ranking, counts.level, counts.bucket]);
  return build.delete(counts).where(sql`(${key}) in (
    select ${key} from json_each(${periods}) period cross join ${counts}
    where ${condition} and ${isOfPeriod(counts.ranking, sql`period.value`)} limit ${limit})`);
}
