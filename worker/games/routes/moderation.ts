import { createRoute } from '@hono/zod-openapi';
import { type SQL, sql } from 'drizzle-orm';
import { FoundMessages, MessageParam, MessageSearch } from '../../../shared/contract/admin.ts';
import { iso } from '../../core/calendar.ts';
import { pageOf, parseCursor } from '../../core/cursor.ts';
import { type Params, statement } from '../../db/statement.ts';
import { asOperator } from '../../http/operator.ts';
import { createRouter, jsonReply, problems, type Router } from '../../http/router.ts';
import { nameOf } from '../../players/index.ts';
import { clockOf } from '../change.ts';
import type { MessageRow } from '../rules/draft.ts';
import { gameById } from '../storage/reads.ts';
import { dueAt, parseGame } from '../storage/stored.ts';
import { messages } from '../tables.ts';

const KINDS: Record<MessageRow['channel'], FoundMessages['messages'][number]['kind']> = {
  everyone: 'chat',
  team1: 'team_chat',
  team2: 'team_chat',
  turn: 'turn_comment',
  offer: 'offer_comment',
};

type Search = { owner: string; sentAt: number; id: string; limit: number };

function messagesBy(owner: SQL, p: Params<Search>): SQL<MessageRow & { gameId: string; name: string }> {
  return sql`
    select m.id, game_id as gameId, channel, player_id as playerId, ${nameOf(sql`player_id`)} as name, sent_at as sentAt, text
    from ${messages} m
    where ${owner} = ${p.owner} and (sent_at, m.id) < (${p.sentAt}, ${p.id})
    order by sent_at desc, m.id desc limit ${p.limit}`;
}

const ofGame = statement((p: Params<Search>) => messagesBy(sql`game_id`, p));
const ofPlayer = statement((p: Params<Search>) => messagesBy(sql`player_id`, p));

const deleteMessage = statement(
  (p: Params<{ id: string; messageId: string }>) =>
    sql`delete from ${messages} where game_id = ${p.id} and id = ${p.messageId}`,
);

export const adminRoutes: Router = createRouter();

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/messages',
    operationId: 'findMessages',
    summary: 'All that was written in a team game, or by a player, newest first',
    ...asOperator,
    request: { query: MessageSearch },
    responses: { 200: jsonReply(FoundMessages, 'A page'), ...problems('invalid_request') },
  }),
  async (c) => {
    const { game, player = '', limit, cursor } = c.req.valid('query');
    const [sentAt, id] = parseCursor('messages', cursor, [Number.MAX_SAFE_INTEGER, '']);
    const search = game ? ofGame : ofPlayer;
    const rows = await c.var.services.db.all(search({ owner: game ?? player, sentAt, id, limit: limit + 1 }));
    const { items, next } = pageOf('messages', rows, limit, (row) => [row.sentAt, row.id]);
    const found = items.map((row) => ({
      id: row.id,
      gameId: row.gameId,
      player: { id: row.playerId, name: row.name },
      kind: KINDS[row.channel],
      text: row.text,
      sentAt: iso(row.sentAt),
    }));
    return c.json({ messages: found, next }, 200);
  },
);

adminRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/games/{id}/messages/{messageId}',
    operationId: 'deleteMessage',
    summary: 'Delete a chat message, or the comment on a turn or an offer',
    ...asOperator,
    request: { params: MessageParam },
    responses: { 204: { description: 'No such message is left' }, ...problems('invalid_request') },
  }),
  async (c) => {
    const { services } = c.var;
    const { id, messageId } = c.req.valid('param');
    const [[row]] = await services.db.write([deleteMessage({ id, messageId })], [gameById({ id })]);
    if (row) services.defer(clockOf(services, id).changed(id, dueAt(parseGame(row))));
    return c.body(null, 204);
  },
);
