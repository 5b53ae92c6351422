import { type SQL, sql } from 'drizzle-orm';
import type { GameSettings, GamesStatus, Inbox, Notice } from '../../shared/contract/games.ts';
import { iso } from '../core/calendar.ts';
import { type Params, statement } from '../db/statement.ts';
import { activeName } from '../players/index.ts';
import type { Services } from '../services.ts';
import type { NoticeKind } from './rules/draft.ts';
import { openGamesOf, openSeats } from './storage/reads.ts';
import { URGENCY } from './storage/stored.ts';
import { games, notices, seats } from './tables.ts';

type Mine = { player: string };
type NoticeRow = {
  kind: NoticeKind;
  gameId: string;
  /** In JSON: `[settings, createdAt]`. Null for a game that was deleted. */
  game: string | null;
  /** In JSON: `[id, name]`. */
  master: string | null;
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
      ${isUnread(p)} as unread, created_at as at,
      (select json_extract(g.state, '$.settings', '$.createdAt') from ${games} g where g.id = n.game_id) as game,
      (select json_array(s.player_id, ${activeName(sql`s.player_id`)}) from ${seats} s
        where s.game_id = n.game_id and s.state ->> 'master') as master
    from ${notices} n where player_id = ${p.player} order by created_at desc, kind desc`,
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

function presentKind(kind: NoticeKind): Pick<Notice, 'kind' | 'cause'> {
  if (kind === 'turn_missed') return { kind: 'your_turn', cause: kind };
  return kind === 'player_removed' ? { kind: 'left', cause: kind } : { kind, cause: null };
}

function presentGame({ game, master }: NoticeRow): Notice['game'] {
  if (!game) return null;
  const [settings, createdAt]: [GameSettings, number] = JSON.parse(game);
  const [id, name]: (string | null)[] = JSON.parse(master ?? '[]');
  return { settings, master: id && name ? { id, name } : null, createdAt: iso(createdAt) };
}

export async function readInbox({ db }: Services, player: string): Promise<Inbox> {
  const rows = await db.all(noticesOf({ player }));
  return {
    notices: rows.map((row) => ({
      ...presentKind(row.kind),
      gameId: row.gameId,
      game: presentGame(row),
      player: row.name === null ? null : { id: row.by, name: row.name },
      read: !row.unread,
      createdAt: iso(row.at),
    })),
  };
}

export async function readStatus({ db }: Services, player: string): Promise<GamesStatus> {
  const [open, [count]] = await db.batch([openGamesOf({ player }), countUnread({ player })]);
  const withUrgency = (urgency: number): string[] =>
    open.filter((game) => game.urgency === urgency).map(({ id }) => id);
  return {
    turns: withUrgency(URGENCY.toMove),
    invitations: withUrgency(URGENCY.invited),
    unread: count?.unread ?? 0,
  };
}
