// Finding an edition, and what anyone may see of it.
import { eq } from 'drizzle-orm';
import type { Edition } from '../../shared/contract/editions.ts';
import { allowedWording } from '../../shared/contract/wording.ts';
import { MINUTE, zoneOf } from '../core/calendar.ts';
import { Memo } from '../core/memo.ts';
import { Refusal } from '../core/refusal.ts';
import { build, type Params, statement } from '../db/statement.ts';
import type { Services } from '../services.ts';
import { DEFAULT_TIME_LIMIT_SECONDS, type EditionRow, editions } from './tables.ts';

/** Stands for the main puzzles wherever an edition's id is stored or passed. */
export const MAIN = '';
export const MINI = 'mini';
export const MAX_EDITIONS = 200;

const known = new Memo<EditionRow>(MAX_EDITIONS);

export const editionById = statement((p: Params<{ id: string }>) =>
  build.select().from(editions).where(eq(editions.id, p.id)),
);

/** An edition as it begins, before it has any key. */
export function blankEdition({ env }: Services, id: string, title: string): EditionRow {
  const side = id === MINI ? 3 : 4;
  return {
    ...{
      id,
      title,
      timeZone: zoneOf(env),
      width: side,
      height: side,
      difficulty: 'normal',
      players: 'anyone',
    },
    ...{ logo: null, accent: null, background: null, lang: null, wording: {} },
    ...{ contest: false, timeLimitSeconds: DEFAULT_TIME_LIMIT_SECONDS, names: 'readers' },
    ...{ suspended: false, editorHash: null, secret: '', newerSecret: null, salt: '' },
  };
}

/** `mini` has no row until the operator changes it, so that a migration leaves nothing for 1.0.0 to trip over. */
export function builtInMini(services: Services): EditionRow {
  return blankEdition(services, MINI, 'Slideboard Mini');
}

export function noSuchEdition(): Refusal {
  return new Refusal('not_found', 'No edition has this id.', { reason: 'no_edition' });
}

export function rememberEdition({ runtime }: Services, edition: EditionRow): EditionRow {
  known.set(runtime, edition.id, edition, runtime.now() + MINUTE);
  return edition;
}

/** As it is stored at this moment, suspended or not. */
export async function readEdition(services: Services, id: string): Promise<EditionRow | undefined> {
  const edition =
    (await services.db.first(editionById({ id }))) ?? (id === MINI ? builtInMini(services) : undefined);
  return edition && rememberEdition(services, edition);
}

export function assertRunning(edition: EditionRow | undefined): asserts edition is EditionRow {
  if (!edition) throw noSuchEdition();
  if (edition.suspended) throw new Refusal('switched_off', 'The operator has suspended this edition.');
}

/** An edition that is not suspended, as it was up to a minute ago. */
export async function findEdition(services: Services, id: string): Promise<EditionRow> {
  const edition = known.get(services.runtime, id) ?? (await readEdition(services, id));
  assertRunning(edition);
  return edition;
}

export function pathOfPicture(id: string): string {
  return `/pictures/${id}`;
}

export function presentEdition(edition: EditionRow): Edition {
  const { id, title, players, logo, accent, background, lang, wording } = edition;
  const look = {
    logo: logo ? { id: logo, url: pathOfPicture(logo) } : null,
    accent,
    background,
    lang,
    wording: allowedWording(wording),
  };
  return { id, title, players, look };
}
