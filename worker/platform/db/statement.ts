import { is, SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { SQLiteAsyncDialect, type SQLitePreparedQuery } from 'drizzle-orm/sqlite-core';
import { drizzle } from 'drizzle-orm/sqlite-proxy';

/** Drizzle's query builders. They only write SQL: `Database` runs it. */
export const build = drizzle(() => {
  throw new Error('Wrap this query in statement(), and run it through Database.');
});

/** What D1 can bind. */
export type Value = string | number | null;

/** A statement with its values, ready to run alone or in a batch. */
export interface Query<Row = unknown> {
  sql: string;
  values: Value[];
  /** Whether it uses `NOW`, which `Database` binds after `values`. */
  readsClock: boolean;
  decode(rows: Record<string, unknown>[]): Row[];
}

const CLOCK = '?now';

/** The injected clock, as it stands when the statement is sent. */
export const NOW: SQL<number> = sql.raw(CLOCK) as SQL<number>;

/** What a statement's arguments must be. */
export type Arguments<Args> = { [Name in keyof Args]: Value };

/** For a statement that takes no arguments. */
export type None = Record<never, never>;

/** Stand-ins for a statement's arguments while its SQL is written. */
export type Params<Args> = { [Name in keyof Args]-?: SQL<Args[Name]> };

/** What `select` gives: hand-written SQL that knows how to read its rows, as a builder does. */
export interface Statement<Row = unknown> extends SQLWrapper {
  prepare(): unknown;
  /** Only its type is used. */
  _?: { result: Row[] };
}

type RowOf<Source> = Source extends { _?: { result: infer Rows } }
  ? Rows extends (infer Row)[]
    ? Row
    : unknown
  : unknown;

const dialect = new SQLiteAsyncDialect();

/** Each is written as `?{name}`, until its statement gives it a number. */
export function standIns<Args>(): Params<Args> {
  return new Proxy({} as Params<Args>, { get: (_, name) => sql.raw(`?{${String(name)}}`) });
}

/** What is inlined are constants of the source code. A request's values only ever pass as arguments. */
function textOf(source: SQLWrapper): string {
  return dialect.sqlToQuery(source.getSQL().inlineParams()).sql.replace(/\n\s+/g, ' ');
}

/** The same SQL as plain text. Drizzle would write a long piece out anew wherever it is used, which slows the start. */
export function written(piece: SQL): SQL {
  return sql.raw(textOf(piece));
}

/** D1 gives rows as objects, in which two columns of one name collapse. So give such columns aliases. */
function decoder(source: SQL | Statement): Query['decode'] {
  if (is(source, SQL)) return (rows) => rows;
  // Preparing writes the SQL a second time, so it waits for the first use.
  let prepared: SQLitePreparedQuery<never> | undefined;
  return (rows) => {
    prepared ??= source.prepare() as SQLitePreparedQuery<never>;
    return prepared.mapAllResult({ rows: rows.map(Object.values) }, true) as unknown[];
  };
}

/**
 * A query whose SQL is written once, when the isolate starts: building it costs more CPU than the rest
 * of a request. Each argument is bound once however often the SQL uses it, since D1 allows 100.
 * `write` gives a Drizzle builder, a `select`, or plain SQL if its rows are not read.
 */
export function statement<Args extends { [Name in keyof Args]: Value }, Source extends SQLWrapper>(
  write: (params: Params<Args>) => Source,
): (args: Args) => Query<RowOf<Source>> {
  const source = write(standIns());
  const names: (keyof Args)[] = [];
  const numbered = textOf(source).replace(/\?\{(\w+)\}/g, (_, name: keyof Args) => {
    if (!names.includes(name)) names.push(name);
    return `?${names.indexOf(name) + 1}`;
  });
  const readsClock = numbered.includes(CLOCK);
  const text = numbered.replaceAll(CLOCK, `?${names.length + 1}`);
  const decode = decoder(source as unknown as SQL | Statement) as Query<RowOf<Source>>['decode'];
  return (args) => ({ sql: text, values: names.map((name) => args[name]), readsClock, decode });
}

/** A stand-in as a builder's `limit`, which takes SQL although its type says otherwise. */
export function asLimit(param: SQL<number>): number {
  return param as unknown as number;
}
