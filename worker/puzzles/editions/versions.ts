// A save never overwrites what its author has not seen. A version is a hash of what is stored, so no column keeps it.
import { type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { derivedCode } from '../../platform/codes.ts';

const VERSION_LENGTH = 16;

/** The stored values that a version covers, by their names in the schema. */
export type Content = Record<string, unknown>;

/** The argument `seen` of a write: the JSON of the content that it may replace, or null for any. */
export type Seen = { seen: string | null };

export function versionOf(content: Content): Promise<string> {
  return derivedCode(JSON.stringify(content), VERSION_LENGTH);
}

/** `version` is the one that the author saw, if they say. For any but that of `content`, the write matches no row. */
export async function seenAs(version: string | undefined, content: Content): Promise<string | null> {
  if (version === undefined) return null;
  return JSON.stringify(version === (await versionOf(content)) ? content : false);
}

/** The condition for the write itself, since a colleague may save between our read and our write. */
export function isAsSeen(columns: Record<string, SQLiteColumn>, seen: SQL): SQL {
  const same = Object.entries(columns).map(([name, column]) => sql`${column} is ${seen} ->> ${name}`);
  return sql`(${seen} is null or (${seen} <> 'false' and ${sql.join(same, sql` and `)}))`;
}
