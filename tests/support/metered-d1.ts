const MAX_QUERIES = 50;
const MAX_PARAMETERS = 100;
const MAX_SQL_BYTES = 100_000;
const MAX_VALUE_BYTES = 2_000_000;

/**
 * A real D1 for one invocation. It counts what is used, notes each breach of the limits that only the
 * deployed D1 enforces, and lets `fault(batch)` name an error to throw `before` or `after` a batch.
 */
export function meteredD1(d1, fault?) {
  const usage = { roundTrips: 0, queries: [], rowsRead: 0, rowsWritten: 0, breaches: [] };
  const db = {
    prepare: (sql) => ({ bind: (...values) => ({ sql, values }) }),
    async batch(queries) {
      usage.roundTrips++;
      usage.queries.push(...queries);
      if (usage.queries.length > MAX_QUERIES) usage.breaches.push(`${usage.queries.length} queries`);
      for (const { sql, values } of queries) {
        if (values.length > MAX_PARAMETERS) usage.breaches.push(`${values.length} parameters in ${sql}`);
        if (sql.length > MAX_SQL_BYTES) usage.breaches.push(`${sql.length} bytes of SQL`);
      }
      const { before, after } = (await fault?.(queries)) ?? {};
      if (before) throw new Error(before);
      const results = await d1.batch(queries.map(({ sql, values }) => d1.prepare(sql).bind(...values)));
      for (const { meta, results: rows } of results) {
        usage.rowsRead += meta.rows_read;
        usage.rowsWritten += meta.rows_written;
        const huge = rows.some((row) => Object.values(row).some((value) => value?.length > MAX_VALUE_BYTES));
        if (huge) usage.breaches.push('a value over 2 MB');
      }
      if (after) throw new Error(after);
      return results;
    },
  };
  return { db, usage };
}
