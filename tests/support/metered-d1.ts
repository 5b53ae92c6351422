export const MAX_QUERIES = 50;
const MAX_PARAMETERS = 100;
const MAX_SQL_BYTES = 100_000;
const MAX_PATTERN_BYTES = 50;
const MAX_VALUE_BYTES = 2_000_000;

const isOver = (value, bytes) =>
  typeof value === 'string' && value.length * 3 > bytes && new TextEncoder().encode(value).length > bytes;

/** The patterns of LIKE and GLOB. One that the SQL works out is undefined, as its length cannot be told. */
function patternsOf({ sql, values }) {
  return [...sql.matchAll(/\b(?:like|glob)\b\s*(?:(?:'((?:[^']|'')*)'|\?(\d+))(?![\d']|\s*\|\|))?/gi)].map(
    ([, text, number]) => text ?? values[number - 1],
  );
}

/** The deployed D1's limits for one statement that this one breaks. */
export function breachesOf({ sql, values }) {
  const isLong = (pattern) => pattern === undefined || isOver(pattern, MAX_PATTERN_BYTES);
  return [
    values.length > MAX_PARAMETERS && `${values.length} parameters`,
    isOver(sql, MAX_SQL_BYTES) && 'over 100 KB of SQL',
    patternsOf({ sql, values }).some(isLong) && 'a pattern that may pass 50 bytes',
    values.some((value) => isOver(value, MAX_VALUE_BYTES)) && 'a value over 2 MB',
  ].filter(Boolean);
}

/**
 * A real D1 for one invocation. It counts what is used, notes each breach of the limits that only the
 * deployed D1 enforces, and lets `fault(batch)` name an error to throw `before` or `after` a batch.
 * A batch counts as one query.
 */
export function meteredD1(d1, fault?) {
  const usage = { roundTrips: 0, queries: [], rowsRead: 0, rowsWritten: 0, breaches: [] };
  const db = {
    prepare: (sql) => ({ bind: (...values) => ({ sql, values }) }),
    async batch(queries) {
      usage.roundTrips++;
      usage.queries.push(...queries);
      usage.breaches.push(...queries.flatMap(breachesOf));
      const { before, after } = (await fault?.(queries)) || {};
      if (usage.roundTrips > MAX_QUERIES) usage.breaches.push(`${usage.roundTrips} queries`);
      if (before) throw new Error(before);
      const results = await d1.batch(queries.map(({ sql, values }) => d1.prepare(sql).bind(...values)));
      for (const { meta, results: rows } of results) {
        usage.rowsRead += meta.rows_read;
        usage.rowsWritten += meta.rows_written;
        const huge = rows.some((row) => Object.values(row).some((value) => isOver(value, MAX_VALUE_BYTES)));
        if (huge) usage.breaches.push('a value over 2 MB');
      }
      if (after) throw new Error(after);
      return results;
    },
  };
  return { db, usage };
}
