import { type SQL, sql } from 'drizzle-orm';
import type { GamesStatus, Inbox, Notice } from '../../shared/contract/games.ts';
import { iso } from '../core/calendar.ts';
import { type Params, statement } from '../db/statement.ts';
import { activeName } from '../players/index.ts';
import type { Services } from '../services.ts';
import { openGamesOf, openSeats } from './storage/reads.ts';
import { URGENCY } from './storage/stored.ts';
import { notices } from './tables.ts';

type Mine = { player: string };
type NoticeRow = Pick<Notice, 'kind' | 'gameId'> & {
  by: string;
  name: string | null;
  unread: number;
  at: number;
};

/** A notice of a turn or an invitation counts as read once the player has moved or answered. */
const isUnread = (p: Params<Mine>): SQL => sql`(not read and (
  kind not in ('your_turn', 'invited') or game_id in (
    select game_id from ${openSeats(p.player)} and urgency = iif(kind = 'invited', ${URGENCY.invited}, ${URGENCY.toMove}))))`;

const noticesOf = statement(
  (p: Params<Mine>) => sql<NoticeRow>`
    select kind, game_id as gameId, by_player_id as "by", ${activeName(sql`by_player_id`)} as name,
      ${isUnread(p)} as unread, created_at as at
    from ${notices} where player_id = ${p.player} order by created_at desc, kind desc`,
);

const countUnread = statement(
  (p: Params<Mine>) =>
    sql<{
      unread: number;
    }>`select count(*) as unread from ${notices} where player_id = ${p.player} and ${isUnread(p)}`,
);

export const markRead = statement(
  (p: Params<Mine & { until: number }>) =>
    sql`update ${notices} set read = 1 where player_id = ${p.player} and not read and created_at <= ${p.until}`,
);

export async function readInbox({ db }: Services, player: string): Promise<Inbox> {
  const rows = await db.all(noticesOf({ player }));
  return {
    notices: rows.map(({ kind, gameId, by, name, unread, at }) => ({
      kind,
      gameId,
      player: name === null ? null : { id: by, name },
      read: !unread,
      createdAt: iso(at),
    })),
  };
}

export async function readStatus({ db }: Services, player: string): Promise<GamesStatus> {
  const [games, [count]] = await db.batch([openGamesOf({ player }), countUnread({ player })]);
  const withUrgency = (urgency: number): string[] =>
    games.filter((game) => game.urgency === urgency).map(({ id }) => id);
  return {
    turns: withUrgency(URGENCY.toMove),
    invitations: withUrgency(URGENCY.invited),
    unread: count?.unread ?? 0,
  };
}
