// What an editor sets for a whole edition.
import { type SQL, sql } from 'drizzle-orm';
import type { EditionChange, EditionSettings } from '../../shared/contract/editions.ts';
import { canonicalZone } from '../core/calendar.ts';
import { derivedCode } from '../core/codes.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import type { Services } from '../services.ts';
import { changeEdition, newSecret } from './administration.ts';
import { feedKeyOf } from './feed-key.ts';
import { presentEdition } from './lookup.ts';
import { assertPicture } from './pictures.ts';
import { type EditionRow, editions } from './tables.ts';
import { type Content, isAsSeen, type Seen, seenAs, versionOf } from './versions.ts';

const SECRET_ID_LENGTH = 8;

/** The column of each setting. */
const COLUMNS = {
  ...{ title: 'title', timeZone: 'time_zone', players: 'players', names: 'names' },
  ...{ contest: 'contest', timeLimitSeconds: 'time_limit_seconds' },
  ...{ width: 'width', height: 'height', difficulty: 'difficulty' },
  ...{ logo: 'logo', accent: 'accent', background: 'background', lang: 'lang', wording: 'wording' },
};

type Setting = keyof typeof COLUMNS;

function contentOf(settings: Partial<Record<Setting, unknown>>): Content {
  return Object.fromEntries(
    Object.entries(COLUMNS).map(([name, column]) => [column, settings[name as Setting]]),
  );
}

/**
 * It sets only what `changes` names, so two editors who change different things both get their way.
 * It sets nothing if that would leave a contest open to anyone.
 */
const updateSettings = statement((p: Params<{ id: string; changes: string } & Seen>) => {
  const columns = Object.values(COLUMNS);
  const changed = (name: string): SQL =>
    sql`iif(${p.changes} -> ${name} is null, ${sql.raw(name)}, ${p.changes} ->> ${name})`;
  const assignments = columns.map((name) => sql`${sql.raw(name)} = ${changed(name)}`);
  return sql`
    update ${editions} set ${sql.join(assignments, sql`, `)}
    where id = ${p.id} and ${isAsSeen(columns, p.seen)}
      and (${changed('players')} = 'vouched' or not ${changed('contest')})`;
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
  const { width, height, difficulty, timeZone, names, contest, timeLimitSeconds } = edition;
  const signingSecrets = await Promise.all(
    secretsOf(edition).map(async (secret) => ({ id: await derivedCode(secret, SECRET_ID_LENGTH), secret })),
  );
  return {
    ...presentEdition(edition),
    width,
    height,
    difficulty,
    timeZone,
    names,
    contest,
    timeLimitSeconds,
    signingSecrets,
    feedKey: await feedKeyOf(edition),
    version: await versionOf(contentOf(edition)),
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

/** `version` is that of the settings which the author saw. A change that is already stored succeeds whatever it is. */
export async function changeSettings(
  services: Services,
  before: EditionRow,
  { look, ...change }: EditionChange,
  version: string | undefined,
): Promise<EditionRow> {
  const { id } = before;
  const timeZone = change.timeZone === undefined ? undefined : checkZone(change.timeZone);
  if (look?.logo) await assertPicture(services, id, look.logo);
  const changes = contentOf({ ...change, ...look, timeZone });
  const seen = await seenAs(version, contentOf(before));
  const edition = await changeEdition(
    services,
    id,
    updateSettings({ id, changes: JSON.stringify(changes), seen }),
  );
  const stored = contentOf(edition);
  const isStored = Object.entries(changes).every(
    ([column, value]) => value === undefined || JSON.stringify(value) === JSON.stringify(stored[column]),
  );
  if (isStored) return edition;
  const { contest = edition.contest, players = edition.players } = change;
  const isStale = version !== undefined && version !== (await versionOf(stored));
  if (!isStale && contest && players !== 'vouched') {
    throw new Refusal(
      'invalid_request',
      'A contest needs "players" to be "vouched". Otherwise a throwaway player could look at the tiles, or enter many times.',
    );
  }
  throw new Refusal(
    'conflict',
    'The settings have changed since you last saw them, so nothing was saved. Look at them again first.',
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
