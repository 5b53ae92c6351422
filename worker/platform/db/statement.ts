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

/** D1 gives rows as objects, in which two columns of one name collapse. So give such columns aliases. */
function decoder(source: SQL | Statement): Query['decode'] {
  if (is(source, SQL)) return (rows) => rows;
  const prepared = source.prepare() as SQLitePreparedQuery<never>;
  return (rows) => prepared.mapAllResult({ rows: rows.map(Object.values) }, true) as unknown[];
}

/**
 * A query whose SQL is written once, when the isolate starts: building it costs more CPU than the rest
 * of a request. Each argument is bound once however often the SQL uses it, since D1 allows 100.
 * `write` gives a Drizzle builder, a `select`, or plain SQL if its rows are not read.
 */
export function statement<Args extends { [Name in keyof Args]: Value }, Source extends SQLWrapper>(
  write: (params: Params<Args>) => Source,
): (args: Args) => Query<RowOf<Source>> {
  const names: (keyof Args)[] = [];
  const params = new Proxy({} as Params<Args>, {
    get(_, name): SQL {
      if (!names.includes(name as keyof Args)) names.push(name as keyof Args);
      return sql.raw(`?${names.indexOf(name as keyof Args) + 1}`);
    },
  });
  const source = write(params);
  // What is inlined are constants of the source code. A request's values only ever pass as `args`.
  const written = dialect.sqlToQuery(source.getSQL().inlineParams()).sql.replace(/\n\s+/g, ' ');
  // D1 refuses a value beyond the last one that the SQL uses.
  while (names.length > 0 && !new RegExp(`\\?${names.length}\\b`).test(written)) names.pop();
  const readsClock = written.includes(CLOCK);
  const text = written.replaceAll(CLOCK, `?${names.length + 1}`);
  const decode = decoder(source as unknown as SQL | Statement) as Query<RowOf<Source>>['decode'];
  return (args) => ({ sql: text, values: names.map((name) => args[name]), readsClock, decode });
}

/** A stand-in as a builder's `limit`, which takes SQL although its type says otherwise. */
export function asLimit(param: SQL<number>): number {
  return param as unknown as number;
}
