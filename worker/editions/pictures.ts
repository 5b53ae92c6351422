// An edition's pictures: their bytes are in KV, and their list is in the database.
import { sql } from 'drizzle-orm';
import { MOST_PICTURE_BYTES } from '../../shared/contract/edition-limits.ts';
import type { StoredPicture } from '../../shared/contract/editions.ts';
import { DAY } from '../core/calendar.ts';
import { derivedCode, digest } from '../core/codes.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import type { Services } from '../services.ts';
import { findEdition, pathOfPicture } from './lookup.ts';
import { type Stripped, stripMetadata } from './metadata/strip.ts';
import { plannedPicture } from './plans.ts';
import { type EditionRow, editions, pictures, plans } from './tables.ts';

/** A quarter of the free plan's KV. */
const MOST_MEGABYTES = 250;
const MOST_PICTURES = 3000;
const ID_LENGTH = 26;
const REMOVED_AT_ONCE = 5;

type Mine = { edition: string; id: string };

interface Metadata {
  edition: string;
  type: Stripped['type'];
  /** Earlier releases stored each file as it came, even a damaged one. */
  isStripped?: true;
}

/** Uploading a picture again makes it new, so that it is not cleared away before it is used. */
const insertPicture = statement(
  (p: Params<Mine & { bytes: number; now: number }>) => sql`
    insert into ${pictures} (edition, id, bytes, uploaded_at)
    select ${p.edition}, ${p.id}, ${p.bytes}, ${p.now} from (
      select count(*) as others, coalesce(sum(bytes), 0) as used from ${pictures}
      where edition = ${p.edition} and id <> ${p.id})
    where others < ${MOST_PICTURES} and used + ${p.bytes} <= ${MOST_MEGABYTES * 1024 * 1024}
    on conflict do update set uploaded_at = excluded.uploaded_at
    returning id`,
);

const selectPicture = statement(
  (p: Params<Mine>) => sql`select 1 from ${pictures} where edition = ${p.edition} and id = ${p.id}`,
);

/** Those that no day and no logo uses, and that are older than `before`. */
const selectUnused = statement(
  (p: Params<{ edition: string; before: number }>) => sql<{ id: string }>`
    select id from ${pictures} where edition = ${p.edition} and uploaded_at < ${p.before}
      and id is not (select logo from ${editions} own where own.id = ${p.edition})
      and id not in (select picture ->> 'id' from ${plans} where edition = ${p.edition} and picture is not null)
    order by uploaded_at limit ${REMOVED_AT_ONCE}`,
);

/** Makes a day's picture the first to be cleared, once nothing uses it. */
export const agePictureOfDay = statement(
  (p: Params<{ edition: string; date: string }>) =>
    sql`update ${pictures} set uploaded_at = 0 where edition = ${p.edition} and id = ${plannedPicture(p)} ->> 'id'`,
);

const deletePictures = statement(
  (p: Params<{ edition: string; ids: string }>) =>
    sql`delete from ${pictures} where edition = ${p.edition} and id in (select value from json_each(${p.ids}))`,
);

function storeOf({ env }: Services): KVNamespace {
  if (env.PICTURES) return env.PICTURES;
  throw new Refusal(
    'switched_off',
    'Pictures need the KV binding PICTURES, which the operator has not added.',
  );
}

async function reach<Value>(work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    console.error({ event: 'pictures_unavailable', message: (error as Error).message });
    throw new Refusal(
      'unavailable',
      'The store of pictures is out of reach, or its quota is spent. Try again later.',
      {
        retryAfter: 5,
      },
    );
  }
}

/** What a request calls its body is never believed. */
function stripUpload(file: ArrayBuffer): Stripped {
  const picture = stripMetadata(new Uint8Array(file));
  if (!picture) {
    throw new Refusal(
      'invalid_request',
      'The body must be the bytes of a JPEG, PNG or WebP file. SVG is never accepted.',
    );
  }
  return picture;
}

export function tooLargeAPicture(): Refusal {
  return new Refusal(
    'too_large',
    `A picture may have ${MOST_PICTURE_BYTES / 1024} KiB. Scale it down first.`,
  );
}

/** Removes a few pictures that are unused, and were uploaded more than a day ago. */
export async function clearUnused(services: Services, edition: string): Promise<void> {
  const { db, runtime } = services;
  const ids = (await db.all(selectUnused({ edition, before: runtime.now() - DAY }))).map((row) => row.id);
  if (ids.length === 0) return;
  await reach(Promise.all(ids.map((unused) => storeOf(services).delete(unused))));
  await db.all(deletePictures({ edition, ids: JSON.stringify(ids) }));
}

/** Stores it without its metadata. The same bytes get the same id, so a repeat stores nothing more. */
export async function storePicture(
  services: Services,
  edition: EditionRow,
  file: ArrayBuffer,
): Promise<StoredPicture> {
  const store = storeOf(services);
  const { type, bytes } = stripUpload(file);
  const metadata: Metadata = { edition: edition.id, type, isStripped: true };
  const id = await derivedCode(`picture ${edition.salt} ${await digest(file)}`, ID_LENGTH);
  await clearUnused(services, edition.id);
  const row = { edition: edition.id, id, bytes: bytes.length, now: services.runtime.now() };
  if (!(await services.db.first(insertPicture(row)))) {
    throw new Refusal(
      'conflict',
      `An edition may keep ${MOST_PICTURES} pictures, of ${MOST_MEGABYTES} MB in all. Take the pictures off some old days first.`,
    );
  }
  await reach(store.put(id, bytes, { metadata }));
  return { id, url: pathOfPicture(id) };
}

export async function assertPicture({ db }: Services, edition: string, id: string): Promise<void> {
  if (await db.first(selectPicture({ edition, id }))) return;
  throw new Refusal(
    'not_found',
    'This edition has no picture with this id. One that stays unused for a day is removed.',
  );
}

export async function readPicture(
  services: Services,
  id: string,
): Promise<{ body: ReadableStream | Stripped['bytes']; type: Stripped['type'] }> {
  const found =
    id.length === ID_LENGTH
      ? await reach(storeOf(services).getWithMetadata<Metadata>(id, 'stream'))
      : undefined;
  if (!found?.value || !found.metadata) throw new Refusal('not_found', 'No picture has this address.');
  const { edition, type, isStripped } = found.metadata;
  await findEdition(services, edition);
  if (isStripped) return { body: found.value, type };
  const file = await reach(new Response(found.value).arrayBuffer());
  return { body: stripUpload(file).bytes, type };
}
