// Finding players by id or by name.

import type { SQL } from 'drizzle-orm';
import { and, eq, gt, sql } from 'drizzle-orm';
import type { PlayerSearch } from '../../../shared/contract/admin.ts';
import { PLAYERS_IN_A_SEARCH } from '../../../shared/contract/admin.ts';
import type { Readers } from '../../../shared/contract/editions.ts';
import type { PageQuery } from '../../../shared/contract/fields.ts';
import { firstDays } from '../../leaderboard/scores/tables.ts';
import { pageOf, parseCursor } from '../../platform/cursor.ts';
import type { Database } from '../../platform/db/database.ts';
import { select, valueIn } from '../../platform/db/sql.ts';
import type { Params, Query, Statement } from '../../platform/db/statement.ts';
import { asLimit, build, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { searchKey } from '../../platform/text.ts';
import { bans } from '../../players/admission/tables.ts';
import { IS_PRESENT, who } from '../../players/identity/queries.ts';
import { players } from '../../players/identity/tables.ts';
import { playerIdOf } from '../../puzzles/editions/host-tokens.ts';
import type { Scope } from '../guard.ts';
import { readPlayers } from './players.ts';

type Found = { items: { id: string }[]; next: string | null };
type Page = { after: string; limit: number };
type Search = Page & { prefix: string };

/** Sorts after every id. */
const LAST_ID = '~';

/** A range rather than LIKE, which has wildcards and takes only 50 bytes. */
function byName(p: Params<Search>, condition?: SQL): Statement<{ id: string }> {
  const { id, nameKey } = players;
  const from = sql`max(coalesce(${valueIn(who.nameKey, eq(who.id, p.after))}, ''), ${p.prefix})`;
  const isInRange = sql`(${nameKey}, ${id}) > (${from}, ${p.after}) and ${nameKey} < ${p.prefix} || char(1114111)`;
  return build
    .select({ id })
    .from(players)
    .where(and(condition, isInRange, IS_PRESENT))
    .orderBy(nameKey, id)
    .limit(asLimit(p.limit));
}

const playersByName = statement((p: Params<Search>) => byName(p));

const readersByName = statement((p: Params<Search & { edition: string }>) =>
  byName(p, eq(players.edition, p.edition)),
);

const playersBanned = statement((p: Params<Page>) =>
  build
    .select({ id: players.id })
    .from(players)
    .where(and(sql`${players.status} = 'banned'`, gt(players.id, p.after)))
    .orderBy(players.id)
    .limit(asLimit(p.limit)),
);

const bannedFromEdition = statement((p: Params<Page & { edition: string }>) =>
  build
    .select({ id: bans.playerId })
    .from(bans)
    .where(and(eq(bans.edition, p.edition), gt(bans.playerId, p.after)))
    .orderBy(bans.playerId)
    .limit(asLimit(p.limit)),
);

function apartAfter(p: Params<Page>, condition?: SQL): Statement<{ id: string }> {
  const { id } = players;
  return build
    .select({ id })
    .from(players)
    .where(and(condition, sql`${players.isApart} = 1`, gt(id, p.after), IS_PRESENT))
    .orderBy(id)
    .limit(asLimit(p.limit));
}

const playersApart = statement((p: Params<Page>) => apartAfter(p));

const readersApart = statement((p: Params<Page & { edition: string }>) =>
  apartAfter(p, eq(players.edition, p.edition)),
);

type Stretch = { reach: string | null; after: string };

/** The players whom a search looks through, in the order of ids, which a rename between two requests cannot change. */
interface Crowd {
  id: typeof players.id | typeof firstDays.playerId;
  /** What follows `from`, with a row of `players` for each. */
  withNames: SQL;
  has(p: Params<Stretch>): SQL;
}

function searchesOf({ id, withNames, has }: Crowd) {
  const found = { id: sql<string>`${id}` };
  const isAhead = (p: Params<Stretch>): SQL => sql`${has(p)} and ${id} > ${p.after}`;
  return {
    /** The last player whom a search from `after` looks at, and the one after them. */
    end: statement((p: Params<Stretch>) =>
      select(
        found,
        sql`from ${id.table} where ${isAhead(p)} order by ${id} limit 2 offset ${PLAYERS_IN_A_SEARCH - 1}`,
      ),
    ),
    matches: statement((p: Params<Stretch & { part: string; typed: string; last: string; limit: number }>) =>
      select(
        found,
        sql`from ${withNames} where ${isAhead(p)} and ${id} <= ${p.last} and ${IS_PRESENT}
          and (instr(${players.nameKey}, ${p.part}) > 0 or trim(${players.hostRef}) = ${p.typed} collate nocase)
          order by ${id} limit ${p.limit}`,
      ),
    ),
  };
}

const EVERYONE = searchesOf({ id: players.id, withNames: sql`${players}`, has: () => sql`true` });

/** Those who have played in the edition. Only with the second condition does SQLite use their index. */
const IN_EDITION = searchesOf({
  id: firstDays.playerId,
  withNames: sql`${firstDays} cross join ${players} on ${players.id} = ${firstDays.playerId}`,
  has: (p) => sql`${firstDays.edition} = ${p.reach} and ${firstDays.edition} <> ''`,
});

/** One page of a list whose cursor is a player's id. */
async function readPage(
  db: Database,
  list: string,
  { limit, cursor }: PageQuery,
  query: (page: Page) => Query<{ id: string }>,
): Promise<Found> {
  const [after] = parseCursor(list, cursor, ['']);
  return pageOf(list, await db.all(query({ after, limit: limit + 1 })), limit, ({ id }) => [id]);
}

function findByStart(db: Database, { reach }: Scope, typed: string, asked: PageQuery): Promise<Found> {
  const prefix = searchKey(typed);
  return readPage(db, `players:${reach ?? ''}`, asked, (page) =>
    reach ? readersByName({ ...page, prefix, edition: reach }) : playersByName({ ...page, prefix }),
  );
}

/** Reads two rows for each of `PLAYERS_IN_A_SEARCH` players, or three in an edition. If they fill no page, `next` leads on. */
async function findByPart(
  db: Database,
  { reach }: Scope,
  typed: string,
  { limit, cursor }: PageQuery,
): Promise<Found> {
  const list = 'players-anywhere';
  const [after] = parseCursor(list, cursor, ['']);
  const search = reach ? IN_EDITION : EVERYONE;
  const end = await db.all(search.end({ reach, after }));
  const rows = await db.all(
    search.matches({
      part: searchKey(typed),
      typed,
      reach,
      after,
      last: end[0]?.id ?? LAST_ID,
      limit: limit + 1,
    }),
  );
  const { items, next } = pageOf(list, rows, limit, ({ id }) => [id]);
  return { items, next: next ?? pageOf(list, end, 1, ({ id }) => [id]).next };
}

/** An edition's list has its readers alone. */
function findApart(db: Database, { reach }: Scope, asked: PageQuery): Promise<Found> {
  return readPage(db, 'apart', asked, (page) =>
    reach ? readersApart({ ...page, edition: reach }) : playersApart(page),
  );
}

function findBanned(db: Database, { reach }: Scope, asked: PageQuery): Promise<Found> {
  return readPage(db, `bans:${reach ?? ''}`, asked, (page) =>
    reach ? bannedFromEdition({ ...page, edition: reach }) : playersBanned(page),
  );
}

function find(
  db: Database,
  scope: Scope,
  { q, match, setApart, banned, ...page }: PlayerSearch,
): Promise<Found> {
  if (setApart) return findApart(db, scope, page);
  if (banned) return findBanned(db, scope, page);
  if (match === 'anywhere' && q) return findByPart(db, scope, q, page);
  return scope.reach && !searchKey(q) ? findBanned(db, scope, page) : findByStart(db, scope, q, page);
}

export async function searchPlayers(
  services: Services,
  scope: Scope,
  search: PlayerSearch,
): Promise<Readers> {
  const { q, setApart, banned, cursor } = search;
  const { items, next } = await find(services.db, scope, search);
  const exact =
    q && !setApart && !banned && !cursor ? [searchKey(q), await playerIdOf(scope.edition, q)] : [];
  return { players: await readPlayers(services, scope, [...exact, ...items.map(({ id }) => id)]), next };
}
