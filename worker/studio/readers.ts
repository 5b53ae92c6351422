// An editor's moderation. It reaches only the players who have to do with the edition, and only their play in it.
import { sql } from 'drizzle-orm';
import type { Reader, ReaderSearch, Readers } from '../../shared/contract/editions.ts';
import {
  bannedAfter,
  deleteBan,
  type InEdition,
  insertBan,
  isBannedFrom,
  selectOperatorsBan,
} from '../admission/index.ts';
import { iso } from '../core/calendar.ts';
import { pageOf, parseCursor } from '../core/cursor.ts';
import { Refusal } from '../core/refusal.ts';
import { searchKey } from '../core/text.ts';
import { type Params, statement } from '../db/statement.ts';
import { type EditionRow, playerIdOf } from '../editions/index.ts';
import {
  editionOf,
  hostRefOf,
  MODERATOR,
  nameOf,
  outranked,
  signedUpAt,
  statusOf,
  vouchedByName,
} from '../players/index.ts';
import { hasPlayedIn, rebuildRankings } from '../scores/index.ts';
import type { Services } from '../services.ts';

type ReaderRow = Pick<Reader, 'id' | 'name' | 'ref'> & Record<'createdAt' | 'vouched' | 'banned', number>;

/** Of the JSON array `ids`, those whom the editor may see. An erased reader stays for as long as their ban does. */
const selectReaders = statement((p: Params<{ edition: string; ids: string }>) => {
  const id = sql`asked.value`;
  return sql<ReaderRow>`
    select ${id} as id, coalesce(${nameOf(id, MODERATOR)}, 'Erased player') as name, coalesce(${signedUpAt(id)}, 0) as createdAt,
      ${hostRefOf(id, p.edition)} as ref, ${editionOf(id)} is ${p.edition} as vouched,
      ${isBannedFrom(id, p.edition)} or ${statusOf(id)} is 'banned' as banned
    from json_each(${p.ids}) asked
    where ${isBannedFrom(id, p.edition)} or (${statusOf(id)} in ('active', 'banned') and (vouched or ${hasPlayedIn(id, p.edition)}))`;
});

async function readReaders({ db }: Services, edition: string, ids: string[]): Promise<Reader[]> {
  const rows = await db.all(selectReaders({ edition, ids: JSON.stringify([...new Set(ids)]) }));
  return rows.map((row) => ({
    ...row,
    createdAt: iso(row.createdAt),
    vouched: !!row.vouched,
    banned: !!row.banned,
  }));
}

export async function findReader(services: Services, { player, edition }: InEdition): Promise<Reader> {
  const [reader] = await readReaders(services, edition, [player]);
  if (reader) return reader;
  throw new Refusal('not_found', 'No player of this edition has this id.');
}

/** Any other player is the same person on every site, so one editor may not change them. */
export async function findVouchedReader(services: Services, who: InEdition): Promise<Reader> {
  const reader = await findReader(services, who);
  if (reader.vouched) return reader;
  throw new Refusal(
    'forbidden',
    'An editor may rename, export and erase only the players whom their host vouches for.',
  );
}

export async function searchReaders(
  services: Services,
  row: EditionRow,
  { q, limit, cursor }: ReaderSearch,
): Promise<Readers> {
  const edition = row.id;
  const list = `${q ? 'readers' : 'bans'}:${edition}`;
  const [after] = parseCursor(list, cursor, ['']);
  const page = { edition, after, limit: limit + 1 };
  const rows = await services.db.all(
    q ? vouchedByName({ ...page, prefix: searchKey(q) }) : bannedAfter(page),
  );
  const { items, next } = pageOf(list, rows, limit, ({ id }) => [id]);
  const exact = q && !cursor ? [q.toLowerCase(), await playerIdOf(row, q)] : [];
  return { players: await readReaders(services, edition, [...exact, ...items.map(({ id }) => id)]), next };
}

/** A banned player keeps their scores, so lifting the ban restores their entries. */
export async function setBannedFrom(services: Services, who: InEdition, banned: boolean): Promise<void> {
  const [[operatorsBan]] = await services.db.write(
    [banned ? insertBan(who) : deleteBan(who), ...rebuildRankings(who)],
    [selectOperatorsBan(who)],
  );
  if (!banned && operatorsBan) throw outranked('banned this player');
}
