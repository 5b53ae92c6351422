import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import { commas, select } from './sql.ts';
import { type Params, type Query, statement } from './statement.ts';

/** A value in D1 holds 2 MB, and a row's longest field is a list of 10,000 moves. */
const ROWS_IN_A_CHUNK = 100;
/** Either kind of page is 10 MB at most. */
const SHORT_ROWS_IN_A_PAGE = 10_000;
const LONG_ROWS_IN_A_PAGE = 1000;

export interface Chunk {
  /** JSON objects, joined by commas. */
  json: string;
  rows: number;
  /** The place of its last row in the list's order, as a JSON array. */
  last: string;
}

/** One list in the export of its owner, who is a player or an edition. */
export interface Exported {
  /** Those whose rows it shows. */
  tables: SQLiteTable[];
  /** The page after the place `after`. Null gives the first page. */
  query(args: { owner: string; after: string | null }): Query<Chunk>;
  /** The place at which the list goes on after this page, or null if the page is not full. */
  placeAfter(page: Chunk[]): string | null;
  /** Whether the list has a row of this owner. */
  hasRowOf(owner: SQL<string>): SQL;
}

/** A list shows one table, or a subquery over several. A subquery may leave out what is not in `page`. */
type Source =
  | { table: SQLiteTable; mine(owner: SQL<string>): SQL | undefined }
  | { tables: SQLiteTable[]; rows(owner: SQL<string>, page?: { after: SQL[]; limit: number }): SQL };

type List = Source & {
  /** Columns that tell one owner's rows apart. Pages follow this order. */
  order: SQLWrapper[];
  /** Whether a row can hold a move list or a player's text. */
  hasLongRows?: boolean;
  /** Fewer, where a row holds several move lists. */
  rowsInAChunk?: number;
  fields: Record<string, SQLWrapper>;
};

export function instantOf(ms: SQLWrapper): SQL {
  return sql`strftime('%Y-%m-%dT%H:%M:%fZ', ${ms} / 1000.0, 'unixepoch')`;
}

export function booleanOf(flag: SQLWrapper): SQL {
  return sql`json(iif(${flag}, 'true', 'false'))`;
}

export function objectOf(fields: Record<string, SQLWrapper>): SQL {
  return sql`json_object(${commas(Object.entries(fields).map(([name, value]) => sql`${name}, ${value}`))})`;
}

/** The database writes the JSON: years of rows would cost a Worker more CPU than it has. */
export function exported({
  order,
  hasLongRows,
  rowsInAChunk = ROWS_IN_A_CHUNK,
  fields,
  ...source
}: List): Exported {
  const rowsInAPage = hasLongRows ? LONG_ROWS_IN_A_PAGE : SHORT_ROWS_IN_A_PAGE;
  const from = (owner: SQL<string>, after?: SQL[]): SQL =>
    'table' in source
      ? sql`from ${source.table} where ${source.mine(owner)}`
      : sql`from ${source.rows(owner, after && { after, limit: rowsInAPage })} where true`;
  const query = statement((p: Params<{ owner: string; after: string | null }>) => {
    // Without `after` the place is -1, which sorts before every id and every number that is stored.
    const after = order.map((_, at) => sql`coalesce(${p.after} ->> ${at}, -1)`);
    // Beside max(), SQLite takes a bare column from the row that has the maximum.
    return select(
      {
        json: sql<string>`group_concat(item)`,
        rows: sql<number>`count(*)`,
        last: sql<string>`place`,
        end: sql`max(position)`,
      },
      sql`from (
        select *, row_number() over () as position from (
          select ${objectOf(fields)} as item, json_array(${commas(order)}) as place
          ${from(p.owner, after)} and (${commas(order)}) > (${commas(after)})
          order by ${commas(order)} limit ${rowsInAPage}))
      group by position / ${rowsInAChunk}`,
    );
  });
  const hasRowOf = (owner: SQL<string>): SQL => sql`exists (select 1 ${from(owner)})`;
  const placeAfter = (page: Chunk[]): string | null =>
    page.reduce((sum, { rows }) => sum + rows, 0) < rowsInAPage ? null : (page.at(-1)?.last ?? null);
  return { tables: 'table' in source ? [source.table] : source.tables, query, placeAfter, hasRowOf };
}
