import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Miniflare } from 'miniflare';
import { unstable_splitSqlQuery as splitSql } from 'wrangler';

export type LocalDatabase = Awaited<ReturnType<Miniflare['getD1Database']>>;

/** Applies the migrations that are new, each in one transaction. It keeps wrangler's own record of them. */
export async function migrate(db: LocalDatabase, folder: string): Promise<void> {
  const [, applied] = await db.batch([
    db.prepare(`CREATE TABLE IF NOT EXISTS d1_migrations (
      id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE,
      applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)`),
    db.prepare('SELECT name FROM d1_migrations'),
  ]);
  const done = new Set(((applied?.results ?? []) as { name: string }[]).map((row) => row.name));
  for (const name of readdirSync(folder).sort()) {
    if (!name.endsWith('.sql') || done.has(name)) continue;
    await db.batch([
      ...splitSql(readFileSync(join(folder, name), 'utf8')).map((statement) => db.prepare(statement)),
      db.prepare('INSERT INTO d1_migrations (name) VALUES (?)').bind(name),
    ]);
  }
}
