// What the operator does with editions.
import { eq, gt, sql } from 'drizzle-orm';
import type { Editions, NewEdition } from '../../shared/contract/editions.ts';
import { digest, randomCode } from '../core/codes.ts';
import { Refusal } from '../core/refusal.ts';
import { build, type Params, type Query, statement } from '../db/statement.ts';
import type { Services } from '../services.ts';
import {
  blankEdition,
  builtInMini,
  editionById,
  MAX_EDITIONS,
  MINI,
  noSuchEdition,
  rememberEdition,
} from './lookup.ts';
import { type EditionRow, editions } from './tables.ts';

/** 260 bits, as HS256 asks for 256. */
const SECRET_LENGTH = 52;
const KEY_LENGTH = 40;

type NewRow = Pick<
  EditionRow,
  | 'id'
  | 'title'
  | 'timeZone'
  | 'width'
  | 'height'
  | 'difficulty'
  | 'players'
  | 'editorHash'
  | 'secret'
  | 'salt'
>;

const insertEdition = statement(
  (p: Params<NewRow>) => sql`
    insert into ${editions}
      (id, title, time_zone, width, height, difficulty, players, wording, suspended, editor_hash, secret, salt)
    select ${p.id}, ${p.title}, ${p.timeZone}, ${p.width}, ${p.height}, ${p.difficulty}, ${p.players}, '{}', 0,
      ${p.editorHash}, ${p.secret}, ${p.salt}
    where ${p.id} = ${MINI} or (select count(*) from ${editions} where id > '' and id <> ${MINI}) < ${MAX_EDITIONS}
    on conflict do nothing`,
);

const allEditions = statement((_: Params<Record<never, never>>) => {
  const { id, title, players, suspended, editorHash } = editions;
  return build
    .select({ id, title, players, suspended, editorHash })
    .from(editions)
    .where(gt(id, ''))
    .orderBy(id);
});

const updateSuspended = statement((p: Params<{ id: string; suspended: number }>) =>
  build.update(editions).set({ suspended: p.suspended }).where(eq(editions.id, p.id)),
);

const updateEditorHash = statement((p: Params<{ id: string; editorHash: string }>) =>
  build.update(editions).set({ editorHash: p.editorHash }).where(eq(editions.id, p.id)),
);

export function newSecret({ runtime }: Services): string {
  return randomCode(runtime, SECRET_LENGTH);
}

/** It names its edition, so that an editor needs nothing else to sign in. */
function newEditorKey({ runtime }: Services, id: string): string {
  return `sbe_${id}_${randomCode(runtime, KEY_LENGTH)}`;
}

function withSecrets(services: Services, edition: EditionRow): EditionRow {
  return { ...edition, secret: newSecret(services), salt: newSecret(services) };
}

/** Gives the edition as `write` leaves it. */
export async function changeEdition(services: Services, id: string, write: Query): Promise<EditionRow> {
  const first = id === MINI ? [insertEdition(withSecrets(services, builtInMini(services)))] : [];
  const [[edition]] = await services.db.write([...first, write], [editionById({ id })]);
  if (!edition) throw noSuchEdition();
  return rememberEdition(services, edition);
}

export async function createEdition(services: Services, id: string, title: string): Promise<NewEdition> {
  const taken = new Refusal(
    'conflict',
    `The id "${id}" is taken. Choose another, or replace its editor key.`,
  );
  if (id === MINI) throw taken;
  const editorKey = newEditorKey(services, id);
  const row = {
    ...withSecrets(services, blankEdition(services, id, title)),
    editorHash: await digest(editorKey),
  };
  const [[stored]] = await services.db.write([insertEdition(row)], [editionById({ id })]);
  if (!stored) throw new Refusal('conflict', `A deployment may have ${MAX_EDITIONS} editions.`);
  if (stored.editorHash !== row.editorHash) throw taken;
  return { id, editorKey, signingSecret: row.secret };
}

export async function listEditions(services: Services): Promise<Editions> {
  const stored = await services.db.all(allEditions({}));
  const all = stored.some(({ id }) => id === MINI) ? stored : [...stored, builtInMini(services)];
  return {
    editions: all
      .map(({ id, title, players, suspended, editorHash }) => ({
        id,
        title,
        players,
        suspended,
        hasEditor: !!editorHash,
      }))
      .sort((a, b) => (a.id < b.id ? -1 : 1)),
  };
}

export async function setSuspended(services: Services, id: string, suspended: boolean): Promise<void> {
  await changeEdition(services, id, updateSuspended({ id, suspended: Number(suspended) }));
}

export async function replaceEditorKey(services: Services, id: string): Promise<string> {
  const editorKey = newEditorKey(services, id);
  await changeEdition(services, id, updateEditorHash({ id, editorHash: await digest(editorKey) }));
  return editorKey;
}
