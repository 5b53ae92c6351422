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
  ...{ contest: 'contest', time_limit_seconds: 'timeLimitSeconds' },
  ...{ width: 'width', height: 'height', difficulty: 'difficulty' },
  ...Object.fromEntries(
    ['logo', 'accent', 'background', 'lang', 'wording'].map((name) => [name, `look.${name}`]),
  ),
};

/**
 * It sets only what `changes` names, so two editors who change different things both get their way.
 * It sets nothing if that would leave a contest open to anyone.
 */
const updateSettings = statement((p: Params<{ id: string; changes: string }>) => {
  const changed = (name: string, field: string = name): SQL =>
    sql`iif(json_type(${p.changes}, ${`$.${field}`}) is null, ${sql.raw(name)}, ${p.changes} ->> ${`$.${field}`})`;
  const assignments = Object.entries(FIELDS).map(
    ([name, field]) => sql`${sql.raw(name)} = ${changed(name, field)}`,
  );
  return sql`
    update ${editions} set ${sql.join(assignments, sql`, `)}
    where id = ${p.id} and (${changed('players')} = 'vouched' or not ${changed('contest')})`;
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
  const { width, height, difficulty, timeZone, contest, timeLimitSeconds } = edition;
  const signingSecrets = await Promise.all(
    secretsOf(edition).map(async (secret) => ({ id: await derivedCode(secret, SECRET_ID_LENGTH), secret })),
  );
  return {
    ...presentEdition(edition),
    width,
    height,
    difficulty,
    timeZone,
    contest,
    timeLimitSeconds,
    signingSecrets,
  };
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
  const changes = JSON.stringify({ ...change, timeZone });
  const edition = await changeEdition(services, id, updateSettings({ id, changes }));
  const { contest = edition.contest, players = edition.players } = change;
  if (!contest || players === 'vouched') return edition;
  throw new Refusal(
    'invalid_request',
    'A contest needs "players" to be "vouched". Otherwise a throwaway player could look at the tiles, or enter many times.',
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
