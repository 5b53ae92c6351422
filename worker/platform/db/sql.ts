// Pieces for SQL that is written by hand. They take tables and columns from the schema, so the compiler checks them.
import { and, Column, getTableColumns, is, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { SelectResultFields } from 'drizzle-orm/query-builders/select.types';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { build, type Statement } from './statement.ts';

type Fields = Record<string, SQL | SQLiteColumn>;
type Values<Table extends SQLiteTable> = { [Name in keyof Table['_']['columns']]?: unknown };

export function commas(parts: unknown[]): SQL {
  return sql.join(
    parts.map((part) => sql`${part}`),
    sql`, `,
  );
}

/** A column without its table's name, as an assignment, a column list and `using` need it. */
export function bare({ name }: SQLiteColumn): SQL {
  return sql`${sql.identifier(name)}`;
}

/** In `on conflict do update`, the value that was about to be inserted. */
export function excluded(column: SQLiteColumn): SQL {
  return sql`excluded.${bare(column)}`;
}

/** A condition, to be read as a boolean. */
export function flag(condition: SQLWrapper): SQL<boolean> {
  return sql`coalesce(${condition}, 0)`.mapWith(Boolean);
}

/** JSON text, to be read as its value. */
export function parsed<Value>(json: SQLWrapper): SQL<Value> {
  return sql`${json}`.mapWith((text: string): Value => JSON.parse(text));
}

/** A column of a table that is left-joined, and so may be null. */
export function orNull<Source extends SQLiteColumn>(column: Source): SQL<Source['_']['data'] | null> {
  return sql`${column}`.mapWith(column);
}

/** A subquery for one column of the row that meets the conditions. It is null if there is no such row. */
export function valueIn<Source extends SQLiteColumn>(
  column: Source,
  ...conditions: SQLWrapper[]
): SQL<Source['_']['data'] | null> {
  const query = build
    .select({ column: column as SQLiteColumn })
    .from(column.table)
    .where(and(...conditions));
  return sql`${query}`.mapWith(column);
}

export function existsIn(table: SQLiteTable, ...conditions: (SQLWrapper | undefined)[]): SQL<number> {
  return sql`exists ${build
    .select({ one: sql`1` })
    .from(table)
    .where(and(...conditions))}`;
}

export function countIn(table: SQLiteTable, ...conditions: (SQLWrapper | undefined)[]): SQL<number> {
  return sql`${build
    .select({ count: sql`count(*)` })
    .from(table)
    .where(and(...conditions))}`;
}

/**
 * `select FIELDS REST`, after the common table expressions in `before`. Its rows have the fields' names and types.
 * Inside other SQL it is a subquery, and brings its own parentheses.
 */
export function select<Selected extends Fields>(
  fields: Selected,
  rest: SQL = sql``,
  before: SQL = sql``,
): Statement<SelectResultFields<Selected>> {
  const entries = Object.entries(fields);
  const list = commas(entries.map(([name, field]) => sql`${field} as ${sql.identifier(name)}`));
  const decoders = entries.map(([name, field]) => [
    name,
    is(field, Column) ? sql`${field}`.mapWith(field) : field,
  ]);
  return {
    getSQL: () => sql`${before} select ${list} ${rest}`,
    prepare: () => build.select(Object.fromEntries(decoders)).from(sql``).prepare(),
  };
}

function pairsOf<Table extends SQLiteTable>(table: Table, values: Values<Table>): [SQL, unknown][] {
  const columns = getTableColumns(table);
  return Object.entries(values).map(([name, value]) => [bare(columns[name] as SQLiteColumn), value]);
}

/** `insert into TABLE (COLUMNS) select VALUES REST`. Drizzle's own form needs every column, in the table's order. */
export function insertSelect<Table extends SQLiteTable>(table: Table, values: Values<Table>, rest: SQL): SQL {
  const pairs = pairsOf(table, values);
  return sql`insert into ${table} (${commas(pairs.map(([name]) => name))})
    select ${commas(pairs.map(([, value]) => value))} ${rest}`;
}

/** What follows `set`, for the forms of update that Drizzle has no builder for. */
export function assign<Table extends SQLiteTable>(table: Table, values: Values<Table>): SQL {
  return commas(pairsOf(table, values).map(([name, value]) => sql`${name} = ${value}`));
}

/** Whether a value is in a JSON array. A list travels as one argument, since D1 binds only 100. */
export function isAmong(value: SQLWrapper, array: SQLWrapper): SQL {
  return sql`${value} in (select value from json_each(${array}))`;
}

/** A field of the object that `json_each` is at. */
export function fieldOfItem(name: string): SQL {
  return sql`value ->> ${name}`;
}

/** `update or replace`, which Drizzle has no builder for. A row that is in the way of a changed one is deleted. */
export function updateOrReplace<Table extends SQLiteTable>(
  table: Table,
  values: Values<Table>,
  where: SQL | undefined,
): SQL {
  return sql`update or replace ${table} set ${assign(table, values)} where ${where}`;
}
