// What an editor sets for a whole edition.
import { type SQL, sql } from 'drizzle-orm';
import type { EditionChange, EditionSettings } from '../../shared/contract/editions.ts';
import { canonicalZone } from '../core/calendar.ts';
import { derivedCode } from '../core/codes.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import type { Services } from '../services.ts';
import { changeEdition, newSecret } from './administration.ts';
import { presentEdition } from './lookup.ts';
import { assertPicture } from './pictures.ts';
import { type EditionRow, editions } from './tables.ts';

const SECRET_ID_LENGTH = 8;

/** Each column, and where a request has its new value. */
const FIELDS = {
  ...{ title: 'title', time_zone: 'timeZone', players: 'players' },
  ...{ width: 'width', height: 'height', difficulty: 'difficulty' },
  ...Object.fromEntries(
    ['logo', 'accent', 'background', 'lang', 'wording'].map((name) => [name, `look.${name}`]),
  ),
};

/** It sets only what `changes` names, so two editors who change different things both get their way. */
const updateSettings = statement((p: Params<{ id: string; changes: string }>) => {
  const assignments = Object.entries(FIELDS).map(([name, field]): SQL => {
    const [column, path] = [sql.raw(name), `$.${field}`];
    return sql`${column} = iif(json_type(${p.changes}, ${path}) is null, ${column}, ${p.changes} ->> ${path})`;
  });
  return sql`update ${editions} set ${sql.join(assignments, sql`, `)} where id = ${p.id}`;
});

const addNewerSecret = statement(
  (p: Params<{ id: string; secret: string }>) =>
    sql`update ${editions} set newer_secret = ${p.secret} where id = ${p.id} and newer_secret is null`,
);

const dropSecret = statement(
  (p: Params<{ id: string; secret: string }>) => sql`
    update ${editions} set secret = iif(secret = ${p.secret}, newer_secret, secret), newer_secret = null
    where id = ${p.id} and newer_secret is not null and ${p.secret} in (secret, newer_secret)`,
);

export function secretsOf({ secret, newerSecret }: EditionRow): string[] {
  return [secret, newerSecret].filter((one): one is string => !!one);
}

export async function presentSettings(edition: EditionRow): Promise<EditionSettings> {
  const { width, height, difficulty, timeZone } = edition;
  const signingSecrets = await Promise.all(
    secretsOf(edition).map(async (secret) => ({ id: await derivedCode(secret, SECRET_ID_LENGTH), secret })),
  );
  return { ...presentEdition(edition), width, height, difficulty, timeZone, signingSecrets };
}

function checkZone(typed: string): string {
  const zone = canonicalZone(typed.replaceAll(' ', '_'));
  if (zone) return zone;
  throw new Refusal(
    'invalid_request',
    `The field "timeZone" must be an IANA zone, such as Europe/Paris, not "${typed}".`,
  );
}

export async function changeSettings(
  services: Services,
  id: string,
  change: EditionChange,
): Promise<EditionRow> {
  const timeZone = change.timeZone === undefined ? undefined : checkZone(change.timeZone);
  if (change.look?.logo) await assertPicture(services, id, change.look.logo);
  return changeEdition(
    services,
    id,
    updateSettings({ id, changes: JSON.stringify({ ...change, timeZone }) }),
  );
}

/** If there are two already, both stay: a repeat must not push out the one that the host still uses. */
export function addSecret(services: Services, id: string): Promise<EditionRow> {
  return changeEdition(services, id, addNewerSecret({ id, secret: newSecret(services) }));
}

export async function removeSecret(
  services: Services,
  edition: EditionRow,
  secretId: string,
): Promise<EditionRow> {
  const { signingSecrets } = await presentSettings(edition);
  const secret = signingSecrets.find(({ id }) => id === secretId)?.secret;
  if (!secret) return edition;
  const changed = await changeEdition(services, edition.id, dropSecret({ id: edition.id, secret }));
  if (!secretsOf(changed).includes(secret)) return changed;
  throw new Refusal('conflict', 'This is the only signing secret. Add a new one first.');
}
