/** Statements that may walk an index from its end: the hourly upkeep's, which stop after a few rows. */
const BOUNDED = [/from "players" where "players"\."status" = 'deleted' limit 1$/];

/** The names that tables go by in a statement. Drizzle quotes a table, and nothing else after these words. */
function tablesIn(sql) {
  const uses = sql.matchAll(/\b(?:from|join|update(?: or replace)?|into) "(\w+)"(?: (?:as )?"?(\w+))?/g);
  return new Set([...uses].flatMap(([, table, alias]) => [table, alias ?? table]));
}

/** The steps of a statement's plan that read all of a table or of an index. Every table here grows. */
export async function scansOf(d1, { sql, values }) {
  if (BOUNDED.some((pattern) => pattern.test(sql))) return [];
  const tables = tablesIn(sql);
  const { results } = await d1
    .prepare(`explain query plan ${sql}`)
    .bind(...values)
    .all();
  return results
    .map(({ detail }) => detail)
    .filter((step) => {
      // This is how `in (select id from table)` shows, which seeks once for each row of that table.
      if (step.endsWith('FOR IN-OPERATOR')) return true;
      const [, verb, name] = /^(SCAN|SEARCH) (\w+)/.exec(step) ?? [];
      // A search with no condition, by an index made for the occasion, or that skips a column, reads it all too.
      return tables.has(name) && (verb === 'SCAN' || !step.includes('(') || /AUTOMATIC|ANY\(/.test(step));
    });
}
