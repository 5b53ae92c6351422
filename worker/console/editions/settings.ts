// What an editor sets for a whole edition.

import { and, eq, gte, isNotNull, isNull, type SQL, sql } from 'drizzle-orm';
import type { EditionChange, EditionSettings } from '../../../shared/contract/editions.ts';
import { canonicalZone, dateAt } from '../../platform/calendar.ts';
import { derivedCode } from '../../platform/codes.ts';
import { existsIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { puzzleIdsIn } from '../../puzzles/daily/queries.ts';
import { feedKeyOf, secretsOf } from '../../puzzles/editions/keys.ts';
import { presentEdition, zoneOfEdition } from '../../puzzles/editions/lookup.ts';
import { type EditionRow, editions, plans } from '../../puzzles/editions/tables.ts';
import { type Content, isAsSeen, type Seen, seenAs, versionOf } from '../../puzzles/editions/versions.ts';
import { assertPicture } from '../../puzzles/pictures/storage.ts';
import { changeEdition, newSecret } from './administration.ts';

const SECRET_ID_LENGTH = 8;

const SETTINGS = [
  'title',
  'timeZone',
  'players',
  'names',
  'contest',
  'timeLimitSeconds',
  'width',
  'height',
  'difficulty',
  'logo',
  'accent',
  'background',
  'lang',
  'wording',
] as const;

type Setting = (typeof SETTINGS)[number];

function eachSetting<Value>(find: (name: Setting) => Value): Record<string, Value> {
  return Object.fromEntries(SETTINGS.map((name) => [name, find(name)]));
}

function contentOf(settings: Partial<Record<Setting, unknown>>): Content {
  return eachSetting((name) => settings[name]);
}

type FromToday = { id: string; today: string };

/** Whether a plan has an own board that is still to become a puzzle. */
function isOwnBoardToCome(p: Params<FromToday>): SQL {
  const isToCome = sql`${gte(plans.date, p.today)} and not exists ${puzzleIdsIn(p.id, plans.date)}`;
  return sql`${eq(plans.edition, p.id)} and ${isNotNull(plans.tiles)} and ${isToCome}`;
}

const ownBoardsToCome = statement((p: Params<FromToday>) =>
  build.select({ date: plans.date }).from(plans).where(isOwnBoardToCome(p)).orderBy(plans.date),
);

/**
 * It sets only what `changes` names, so two editors who change different things both get their way.
 * It sets nothing if that would leave a contest open to anyone, or begin one whose tiles its editor knows.
 */
const updateSettings = statement((p: Params<FromToday & { changes: string } & Seen>) => {
  const changed = (name: Setting): SQL =>
    sql`iif(${p.changes} -> ${name} is null, ${editions[name]}, ${p.changes} ->> ${name})`;
  const columns = eachSetting((name) => editions[name]);
  const isSound = sql`(${changed('players')} = 'vouched' or not ${changed('contest')})`;
  const isSecret = sql`(${editions.contest} or not ${changed('contest')} or not ${existsIn(plans, isOwnBoardToCome(p))})`;
  return build
    .update(editions)
    .set(eachSetting(changed))
    .where(and(eq(editions.id, p.id), isAsSeen(columns, p.seen), isSound, isSecret));
});

const addNewerSecret = statement((p: Params<{ id: string; secret: string }>) =>
  build
    .update(editions)
    .set({ newerSecret: p.secret })
    .where(and(eq(editions.id, p.id), isNull(editions.newerSecret))),
);

const dropSecret = statement((p: Params<{ id: string; secret: string }>) => {
  const { id, secret, newerSecret } = editions;
  return build
    .update(editions)
    .set({ secret: sql`iif(${secret} = ${p.secret}, ${newerSecret}, ${secret})`, newerSecret: null })
    .where(and(eq(id, p.id), isNotNull(newerSecret), sql`${p.secret} in (${secret}, ${newerSecret})`));
});

export async function presentSettings(services: Services, edition: EditionRow): Promise<EditionSettings> {
  const { width, height, difficulty, names, contest, timeLimitSeconds } = edition;
  const signingSecrets = await Promise.all(
    secretsOf(edition).map(async (secret) => ({ id: await derivedCode(secret, SECRET_ID_LENGTH), secret })),
  );
  return {
    ...presentEdition(edition),
    width,
    height,
    difficulty,
    timeZone: zoneOfEdition(services, edition),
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

async function assertNoOwnBoards({ db }: Services, from: FromToday): Promise<void> {
  const [first, ...later] = await db.all(ownBoardsToCome(from));
  if (!first) return;
  const others = later.length > 0 ? ` and ${later.length} more after it` : '';
  throw new Refusal(
    'conflict',
    `A contest's editor must not know the tiles, and you have planned your own board for ${first.date}${others}. Plan each such day without one first.`,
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
  const today = dateAt(services.runtime.now(), timeZone ?? zoneOfEdition(services, before));
  const edition = await changeEdition(
    services,
    id,
    updateSettings({ id, today, changes: JSON.stringify(changes), seen }),
  );
  const stored = contentOf(edition);
  const isStored = Object.entries(changes).every(
    ([name, value]) => value === undefined || JSON.stringify(value) === JSON.stringify(stored[name]),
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
  if (!isStale && contest) await assertNoOwnBoards(services, { id, today });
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
  const { signingSecrets } = await presentSettings(services, edition);
  const secret = signingSecrets.find(({ id }) => id === secretId)?.secret;
  if (!secret) return edition;
  const changed = await changeEdition(services, edition.id, dropSecret({ id: edition.id, secret }));
  if (!secretsOf(changed).includes(secret)) return changed;
  throw new Refusal('conflict', 'This is the only signing secret. Add a new one first.');
}
