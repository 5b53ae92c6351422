import { eq, sql } from 'drizzle-orm';
import { callWithRetry } from '../core/objects.ts';
import { booleanOf, exported, instantOf } from '../db/export.ts';
import { type Params, statement } from '../db/statement.ts';
import type { PlayerData } from '../feature.ts';
import { clockOf } from './change.ts';
import { merging } from './merge.ts';
import { openGamesOf, openSeats } from './storage/reads.ts';
import { games, messages, notices, seats, turns } from './tables.ts';

type Mine = { player: string };

/** Each game's alarm then deals with the player's absence. Doing that here would take too many queries. */
const markDue = statement(
  (p: Params<Mine>) =>
    sql`update ${games} set version = version + 1, due_at = 0 where id in (select game_id from ${openSeats(p.player)})`,
);

const erasures = [
  markDue,
  statement((p: Params<Mine>) => sql`delete from ${seats} where player_id = ${p.player}`),
  statement((p: Params<Mine>) => sql`update ${turns} set player_id = null where player_id = ${p.player}`),
  statement((p: Params<Mine>) => sql`delete from ${messages} where player_id = ${p.player}`),
  statement(
    (p: Params<Mine>) =>
      sql`delete from ${notices} where player_id = ${p.player} or (by_player_id = ${p.player} and by_player_id <> '')`,
  ),
];

export const playerData: PlayerData = {
  exports: {
    games: exported({
      table: seats,
      mine: (player) => eq(seats.playerId, player),
      order: [seats.urgency, seats.listedAt, seats.gameId],
      fields: {
        id: seats.gameId,
        role: sql`${seats.state} ->> 'role'`,
        slot: sql`${seats.state} ->> 'slot'`,
        rating: sql`${seats.state} ->> 'rating'`,
        lastSeenAt: instantOf(seats.seenAt),
      },
    }),
    gameTurns: exported({
      table: turns,
      mine: (player) => eq(turns.playerId, player),
      order: [turns.gameId, turns.number],
      fields: {
        gameId: turns.gameId,
        number: turns.number,
        moves: turns.moves,
        playedAt: instantOf(turns.playedAt),
      },
    }),
    gameMessages: exported({
      table: messages,
      mine: (player) => eq(messages.playerId, player),
      order: [messages.sentAt, messages.gameId, messages.channel, messages.number],
      hasLongRows: true,
      fields: {
        gameId: messages.gameId,
        channel: messages.channel,
        text: messages.text,
        sentAt: instantOf(messages.sentAt),
      },
    }),
    gameNotices: exported({
      table: notices,
      mine: (player) => eq(notices.playerId, player),
      order: [notices.gameId, notices.kind, notices.byPlayerId],
      fields: {
        gameId: notices.gameId,
        kind: notices.kind,
        read: booleanOf(notices.read),
        createdAt: instantOf(notices.createdAt),
      },
    }),
  },
  erase: (player) => erasures.map((erase) => erase({ player })),
  merge: merging,
  followBan: (player) => [markDue({ player })],
  async expel(services, player): Promise<void> {
    const open = await services.db.all(openGamesOf({ player }));
    await Promise.all(
      open.map(({ id }) => callWithRetry(services.runtime, () => clockOf(services, id).scheduleAlarm(id, 0))),
    );
  },
};
