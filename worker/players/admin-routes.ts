import { createRoute } from '@hono/zod-openapi';
import { and, eq, lt, ne, sql } from 'drizzle-orm';
import { FoundPlayers, PlayerSearch } from '../../shared/contract/admin.ts';
import { pageOf, parseCursor } from '../core/cursor.ts';
import { searchKey } from '../core/text.ts';
import { asLimit, build, type Params, statement } from '../db/statement.ts';
import { asOperator } from '../http/operator.ts';
import { createRouter, jsonReply, problems, type Router } from '../http/router.ts';
import { playerById, profile } from './queries.ts';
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
        ne(players.status, 'deleted'),
      ),
    )
    .orderBy(players.nameKey, players.id)
    .limit(asLimit(p.limit));
});

export const adminRoutes: Router = createRouter();

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/players',
    operationId: 'findPlayers',
    summary: 'Find players by id, or by how their name begins, whatever its case or accents',
    ...asOperator,
    request: { query: PlayerSearch },
    responses: { 200: jsonReply(FoundPlayers, 'A page'), ...problems('invalid_request') },
  }),
  async (c) => {
    const { q, limit, cursor } = c.req.valid('query');
    const [after] = parseCursor('players', cursor, ['']);
    const prefix = searchKey(q);
    const [byId, byName] = await c
      .get('services')
      .db.batch([
        playerById({ id: cursor ? '' : prefix }),
        playersByName({ prefix, after, limit: limit + 1 }),
      ]);
    const { items, next } = pageOf('players', byName, limit, (row) => [row.id]);
    return c.json({ players: [...byId, ...items].map(presentPlayer), next }, 200);
  },
);
