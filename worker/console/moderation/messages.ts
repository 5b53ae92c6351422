import { and, eq, sql } from 'drizzle-orm';
import { FoundMessages, MessageParam, MessageSearch } from '../../../shared/contract/admin.ts';
import { clockOf } from '../../live/teams/change.ts';
import type { MessageRow } from '../../live/teams/rules/draft.ts';
import { gameById } from '../../live/teams/storage/reads.ts';
import { dueAt, parseGame } from '../../live/teams/storage/stored.ts';
import { messages } from '../../live/teams/tables.ts';
import { iso } from '../../platform/calendar.ts';
import { pageOf, parseCursor } from '../../platform/cursor.ts';
import { select } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import { createRouter, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { nameOf } from '../../players/identity/names.ts';
import { asOperator } from '../guard.ts';

const KINDS: Record<MessageRow['channel'], FoundMessages['messages'][number]['kind']> = {
  everyone: 'chat',
  team1: 'team_chat',
  team2: 'team_chat',
  turn: 'turn_comment',
  offer: 'offer_comment',
};

type Search = { owner: string; sentAt: number; id: string; limit: number };

const messagesBy = (owner: typeof messages.gameId | typeof messages.playerId) =>
  statement((p: Params<Search>) => {
    const { id, gameId, channel, playerId, sentAt, text } = messages;
    return select(
      { id, gameId, channel, playerId, name: nameOf(playerId), sentAt, text },
      sql`from ${messages} where ${owner} = ${p.owner} and (${sentAt}, ${id}) < (${p.sentAt}, ${p.id})
        order by ${sentAt} desc, ${id} desc limit ${p.limit}`,
    );
  });

const ofGame = messagesBy(messages.gameId);
const ofPlayer = messagesBy(messages.playerId);

const deleteMessage = statement((p: Params<{ id: string; messageId: string }>) =>
  build.delete(messages).where(and(eq(messages.gameId, p.id), eq(messages.id, p.messageId))),
);

export const messageRoutes: Router = createRouter();

messageRoutes.openapi(
  {
    method: 'get',
    path: '/messages',
    operationId: 'findMessages',
    summary: 'All that was written in a team game, or by a player, newest first',
    ...asOperator,
    request: { query: MessageSearch },
    responses: { 200: jsonReply(FoundMessages, 'A page'), ...problems('invalid_request') },
  },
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

messageRoutes.openapi(
  {
    method: 'delete',
    path: '/games/{id}/messages/{messageId}',
    operationId: 'deleteMessage',
    summary: 'Delete a chat message, or the comment on a turn or an offer',
    ...asOperator,
    request: { params: MessageParam },
    responses: { 204: { description: 'No such message is left' }, ...problems('invalid_request') },
  },
  async (c) => {
    const { services } = c.var;
    const { id, messageId } = c.req.valid('param');
    const [[row]] = await services.db.write([deleteMessage({ id, messageId })], [gameById({ id })]);
    if (row) services.defer(clockOf(services, id).changed(id, dueAt(parseGame(row))));
    return c.body(null, 204);
  },
);
