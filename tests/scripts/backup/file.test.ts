// What a backup file holds, and which files are refused.
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { openStorage } from '../../../cli/local/server.ts';
import journal from '../../../migrations/meta/_journal.json' with { type: 'json' };
import { openLocal } from '../../../scripts/backup/local.ts';
import { rehearse } from '../../../scripts/backup/rehearsal.ts';
import { restoreBackup } from '../../../scripts/backup/restore.ts';
import { save } from '../../../scripts/backup/take.ts';
import { releases } from '../../release/fixtures.ts';
import { addAwkwardTable, contentsOf } from './awkward.ts';

const folder = mkdtempSync(join(tmpdir(), 'slideboard-backups-'));
const BACKUP = join(folder, 'good.gz');
const HOUR = 3_600_000;
let store = null;

beforeAll(async () => {
  const runtime = openStorage(folder);
  const db = await runtime.getD1Database('DB');
  await addAwkwardTable((sql, ...values) =>
    db
      .prepare(sql)
      .bind(...values)
      .run(),
  );
  await runtime.dispose();
  store = await openLocal(folder);
  await store.migrate();
  // More than two pages, in a table with a rowid and in one whose key has several columns.
  const numbers = 'with recursive n (i) as (select 1 union all select i + 1 from n where i < 4500)';
  await store.query(`${numbers} insert into "odd one" (value) select i from n`);
  await store.query(`${numbers} insert into friendships select 'it''s ' || (i % 7), 'f' || i, i from n`);
  await save({ store, label: 'local', vars: {} }, BACKUP);
});
afterAll(() => store.close());

function fileWith(contents) {
  const path = join(folder, 'given');
  writeFileSync(path, contents);
  return path;
}

test('every value comes back bit for bit, from a file that is never overwritten', async () => {
  const { copy, isOlder } = await rehearse(BACKUP);
  onTestFinished(copy.close);
  expect(isOlder).toBe(false);
  expect(await contentsOf(copy.query)).toEqual(await contentsOf(store.query));
  await expect(save({ store, label: 'local', vars: {} }, BACKUP)).rejects.toThrow(/exists already/);
});

test.each(releases())(
  'an export of $version opens and is migrated, whatever a player is called',
  async ({ text, json }) => {
    const sql = text('database.sql').replace("'Terry'", "'BEGIN TRANSACTION'").replaceAll('\n', '\r\n');
    const { copy, isOlder } = await rehearse(fileWith(`\ufeff${sql}`));
    onTestFinished(copy.close);
    expect(isOlder).toBe(Object.keys(json('migrations')).length < journal.entries.length);
    expect(await copy.query(`select apart from players where name = 'BEGIN TRANSACTION'`)).toEqual([
      { apart: 0 },
    ]);
  },
);

const edited = (from, to) => gzipSync(String(gunzipSync(readFileSync(BACKUP))).replace(from, to));
const flipped = (bytes, at) => bytes.map((byte, place) => (place === bytes.length - at ? byte ^ 1 : byte));

test.each([
  ['cut short', () => readFileSync(BACKUP).subarray(0, -20), /damaged or cut short/],
  ['with a wrong checksum', () => flipped(readFileSync(BACKUP), 6), /damaged or cut short/],
  ['of something else', () => gzipSync('Dear diary'), /not a backup of Slideboard/],
  ['that a download has unpacked', () => gunzipSync(readFileSync(BACKUP)), /has been unpacked/],
  ['with nothing in it', () => '', /holds no database/],
  [
    'of a later format',
    () => edited('"slideboardBackup":1', '"slideboardBackup":2'),
    /that release or a later one/,
  ],
  ['with a later migration', () => edited('0012_engagement', '0999_later'), /a later release/],
  ['without an index', () => edited(/^.*INDEX `players_by_age`.*\n/m, ''), /lacks the index players_by_age/],
  [
    'of SQL that ends in mid-row',
    () => releases()[0].text('database.sql').trim().slice(0, -3),
    /nor a whole export/,
  ],
])('a file %s is refused before the installation is touched', async (_, contents, cause) => {
  const openTarget = () => expect.unreachable();
  await expect(restoreBackup(fileWith(contents()), openTarget, { yes: true })).rejects.toThrow(cause);
});

test('a contest that closed after the backup is not drawn again, and one that is still open goes on', async () => {
  const old = await rehearse(fileWith(releases().at(-1).text('database.sql')));
  onTestFinished(old.copy.close);
  const [{ id }] = await old.copy.query(
    'select id from puzzles where contest is not null order by id limit 1',
  );
  async function listAfterRestore(takenAt, closesAt) {
    await old.copy.query('delete from closed_contests');
    await old.copy.query(`update puzzles set closes_at = ${closesAt} where id = '${id}'`);
    const path = join(folder, `contest-${takenAt}-${closesAt}.gz`);
    vi.useFakeTimers({ toFake: ['Date'], now: takenAt });
    await save({ store: old.copy, label: 'local', vars: {} }, path).finally(vi.useRealTimers);
    const target = { store: { ...old.copy, close: async () => {} }, vars: {} };
    await restoreBackup(path, async () => target, { yes: true, withoutBackup: true });
    return old.copy.query('select puzzle_id, size, entrants from closed_contests');
  }
  const now = Date.now();
  expect(await listAfterRestore(now - 2 * HOUR, now - HOUR)).toEqual([
    { puzzle_id: id, size: 0, entrants: '[]' },
  ]);
  expect(await listAfterRestore(now - HOUR, now - 2 * HOUR)).toEqual([]);
  expect(await listAfterRestore(now - HOUR, now + HOUR)).toEqual([]);
});
