import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import { type Params, type Query, statement } from './statement.ts';

/** A value in D1 holds 2 MB, and a row's longest field is a list of 10,000 moves. */
const ROWS_IN_A_CHUNK = 100;

/** One list in a player's export. Its query gives runs of JSON objects, joined by commas. */
export interface Exported {
  table: SQLiteTable;
  query(args: { player: string }): Query<{ json: string }>;
}

export function instantOf(ms: SQLWrapper): SQL {
  return sql`strftime('%Y-%m-%dT%H:%M:%fZ', ${ms} / 1000.0, 'unixepoch')`;
}

export function booleanOf(flag: SQLWrapper): SQL {
  return sql`json(iif(${flag}, 'true', 'false'))`;
}

/** The database writes the JSON: years of rows would cost a Worker more CPU than it has. */
export function exported(
  table: SQLiteTable,
  mine: (player: SQL<string>) => SQL | undefined,
  fields: Record<string, SQLWrapper>,
): Exported {
  const query = statement((p: Params<{ player: string }>) => {
    const pairs = Object.entries(fields).map(([name, value]) => sql`${name}, ${value}`);
    return sql<{ json: string }>`
      select group_concat(item) as json from (
        select json_object(${sql.join(pairs, sql`, `)}) as item, row_number() over () / ${ROWS_IN_A_CHUNK} as chunk
        from ${table} where ${mine(p.player)})
      group by chunk`;
  });
  return { table, query };
}
