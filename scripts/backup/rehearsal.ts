// Opens a backup in a scratch database. Every backup is checked so, and every restore starts from here.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { countOf } from '../../shared/text.ts';
import { DeployError, messageOf } from '../deploy/error.ts';
import { type DatabaseItem, type Header, type Item, readBackup, Tally } from './file.ts';
import { type LocalStore, openLocal } from './local.ts';
import { readSql } from './read-sql.ts';
import { listSchema, listTables, type Store, scratchPath } from './store.ts';
import { replaceDatabase } from './write-sql.ts';

export interface Rehearsal {
  /** The backup's database, migrated to this release unless it `isNewer`. The caller closes it. */
  copy: LocalStore;
  /** A plain export of D1 has none, and no pictures either. */
  header: Header | undefined;
  /** The keys of its pictures. */
  pictures: Set<string>;
  /** It has migrations that this release does not know. */
  isNewer: boolean;
  isOlder: boolean;
}

/** A backup, or an export of D1. */
async function* readEither(path: string): AsyncGenerator<Item> {
  const start = await buffer(createReadStream(path, { end: 31 }));
  if (start.toString('hex').startsWith('1f8b')) return yield* readBackup(path);
  if (start.includes('{"slideboardBackup"'))
    throw new DeployError(
      `${path} is a backup that has been unpacked, so nothing shows that it is whole. Give the .gz file that it came from, or pack it again with gzip.`,
    );
  yield* readSql(path);
}

async function migrationsOf(store: Store): Promise<string[]> {
  return (await store.query<{ name: string }>('select name from d1_migrations')).map(({ name }) => name);
}

async function load(path: string, copy: LocalStore): Promise<Rehearsal> {
  await copy.migrate();
  const [known, expected] = [await migrationsOf(copy), await listSchema(copy)];

  let header: Header | undefined;
  const pictures = new Set<string>();
  async function* database(): AsyncGenerator<DatabaseItem> {
    for await (const item of readEither(path)) {
      if ('slideboardBackup' in item) header = item;
      else if ('picture' in item) pictures.add(item.picture);
      else yield item;
    }
  }
  const [given, stored] = [new Tally(), new Tally()];
  await replaceDatabase(copy, given.follow(database()));
  if (!given.rows.d1_migrations) throw new DeployError(`${path} holds no database of Slideboard.`);
  for await (const item of copy.read()) if ('row' in item) stored.add(item);
  if (stored.fingerprint !== given.fingerprint)
    throw new Error('its rows are not the same once they are loaded');

  const applied = await migrationsOf(copy);
  const isNewer = applied.some((name) => !known.includes(name));
  if (!isNewer) {
    await copy.migrate();
    const names = (await listSchema(copy)).map(({ name }) => name);
    const missing = expected.find(({ name }) => !names.includes(name));
    if (missing) throw new Error(`it lacks the ${missing.type} ${missing.name}, and may have been cut short`);
  }
  return { copy, header, pictures, isNewer, isOlder: applied.length < known.length };
}

/** Loads every row, reads them all back, and applies the migrations that are new since. */
export async function rehearse(path: string): Promise<Rehearsal> {
  const copy = await openLocal(scratchPath('state'));
  try {
    return await load(path, copy);
  } catch (error) {
    await copy.close();
    throw error instanceof DeployError
      ? error
      : new DeployError(`${path} does not open: ${messageOf(error)}.`);
  }
}

/** The rows of these tables, where an older release has them. */
async function countRows(store: Store, wanted: Record<string, string>): Promise<Record<string, number>> {
  const tables = await listTables(store);
  const counts = Object.entries(wanted).map(([table, condition]) =>
    tables.includes(table) ? `(select count(*) from ${table} where ${condition}) ${table}` : `0 ${table}`,
  );
  return (await store.query<Record<string, number>>(`select ${counts}`))[0] ?? {};
}

/** Such as "12 players, 90 puzzles and 1 edition". */
export async function describeContents(store: Store): Promise<string> {
  const {
    players = 0,
    puzzles = 0,
    editions = 0,
  } = await countRows(store, { players: 'true', puzzles: 'true', editions: `id not in ('', 'mini')` });
  return `${countOf(players, 'player')}, ${countOf(puzzles, 'puzzle')} and ${countOf(editions, 'edition')}`;
}

/** The pictures that the backup's database lists. */
export async function listedPictures({ copy }: Rehearsal): Promise<string[]> {
  return (await copy.query<{ id: string }>('select id from edition_pictures')).map(({ id }) => id);
}
