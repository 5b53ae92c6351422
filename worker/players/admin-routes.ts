import { createRoute } from '@hono/zod-openapi';
import { and, eq, gt, lt, lte, sql } from 'drizzle-orm';
import { FoundPlayers, PLAYERS_IN_A_SEARCH, PlayerSearch } from '../../shared/contract/admin.ts';
import type { PageQuery } from '../../shared/contract/fields.ts';
import { pageOf, parseCursor } from '../core/cursor.ts';
import { searchKey } from '../core/text.ts';
import type { Database } from '../db/database.ts';
import { asLimit, build, type Params, statement } from '../db/statement.ts';
import { asOperator } from '../http/operator.ts';
import { createRouter, jsonReply, problems, type Router } from '../http/router.ts';
import { IS_PRESENT, type PlayerRow, playerById, profile } from './queries.ts';
import { presentPlayer } from './rules.ts';
import { players } from './tables.ts';

/** A range rather than LIKE, which has wildcards and takes only 50 bytes. */
const playersByName = statement((p: Params<{ prefix: string; after: string; limit: number }>) => {
  const from = build.select({ key: players.nameKey }).from(players).where(eq(players.id, p.after));
  return build
    .select(profile)
    .from(players)
    .where(
      and(
        sql`(${players.nameKey}, ${players.id}) > (max(coalesce((${from}), ''), ${p.prefix}), ${p.after})`,
        lt(players.nameKey, sql`${p.prefix} || char(1114111)`),
        IS_PRESENT,
      ),
    )
    .orderBy(players.nameKey, players.id)
    .limit(asLimit(p.limit));
});

/** The last player whom a search from `after` looks at, and the one after them. */
const endOfSearch = statement((p: Params<{ after: string }>) =>
  build
    .select({ id: players.id })
    .from(players)
    .where(gt(players.id, p.after))
    .orderBy(players.id)
    .limit(2)
    .offset(PLAYERS_IN_A_SEARCH - 1),
);

/** In the order of ids, which a rename between two requests cannot change. */
const playersByPart = statement((p: Params<{ part: string; after: string; last: string; limit: number }>) =>
  build
    .select(profile)
    .from(players)
    .where(
      and(
        gt(players.id, p.after),
        lte(players.id, p.last),
        sql`instr(${players.nameKey}, ${p.part}) > 0`,
        IS_PRESENT,
      ),
    )
    .orderBy(players.id)
    .limit(asLimit(p.limit)),
);

/** Sorts after every id. */
const LAST_ID = '~';

type Found = { items: PlayerRow[]; next: string | null };

async function findByStart(db: Database, prefix: string, { limit, cursor }: PageQuery): Promise<Found> {
  const [after] = parseCursor('players', cursor, ['']);
  const rows = await db.all(playersByName({ prefix, after, limit: limit + 1 }));
  return pageOf('players', rows, limit, (row) => [row.id]);
}

/** Reads each of `PLAYERS_IN_A_SEARCH` rows twice at most. If they fill no page, `next` leads to the rows after them. */
async function findByPart(db: Database, part: string, { limit, cursor }: PageQuery): Promise<Found> {
  const list = 'players-anywhere';
  const [after] = parseCursor(list, cursor, ['']);
  const end = await db.all(endOfSearch({ after }));
  const rows = await db.all(playersByPart({ part, after, last: end[0]?.id ?? LAST_ID, limit: limit + 1 }));
  const { items, next } = pageOf(list, rows, limit, (row) => [row.id]);
  return { items, next: next ?? pageOf(list, end, 1, (row) => [row.id]).next };
}

export const adminRoutes: Router = createRouter();

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/players',
    operationId: 'findPlayers',
    summary: 'Find players by id, or by a part of their name, whatever its case or accents',
    ...asOperator,
    request: { query: PlayerSearch },
    responses: { 200: jsonReply(FoundPlayers, 'A page'), ...problems('invalid_request') },
  }),
  async (c) => {
    const { q, match, ...page } = c.req.valid('query');
    const { db } = c.get('services');
    const key = searchKey(q);
    const { items, next } = await (match === 'start' ? findByStart : findByPart)(db, key, page);
    const byId = page.cursor ? [] : await db.all(playerById({ id: key }));
    return c.json({ players: [...byId, ...items].map(presentPlayer), next }, 200);
  },
);
