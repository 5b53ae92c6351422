import { eq, sql } from 'drizzle-orm';
import type { PlayerData } from '../core/feature.ts';
import { reach } from '../core/objects.ts';
import { booleanOf, exported, instantOf } from '../db/export.ts';
import { type Params, statement } from '../db/statement.ts';
import { clockOf } from './change.ts';
import { openGamesOf, openSeats } from './storage/reads.ts';
import { games, messages, notices, seats, turns } from './tables.ts';

type Mine = { player: string };

/** Each game then settles the player's absence by itself: all of them would take more queries than one invocation has. */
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
    games: exported(seats, (player) => eq(seats.playerId, player), {
      id: seats.gameId,
      role: sql`${seats.state} ->> 'role'`,
      slot: sql`${seats.state} ->> 'slot'`,
      rating: sql`${seats.state} ->> 'rating'`,
      lastSeenAt: instantOf(seats.seenAt),
    }),
    gameTurns: exported(turns, (player) => eq(turns.playerId, player), {
      gameId: turns.gameId,
      number: turns.number,
      moves: turns.moves,
      playedAt: instantOf(turns.playedAt),
    }),
    gameMessages: exported(messages, (player) => eq(messages.playerId, player), {
      gameId: messages.gameId,
      channel: messages.channel,
      text: messages.text,
      sentAt: instantOf(messages.sentAt),
    }),
    gameNotices: exported(notices, (player) => eq(notices.playerId, player), {
      gameId: notices.gameId,
      kind: notices.kind,
      read: booleanOf(notices.read),
      createdAt: instantOf(notices.createdAt),
    }),
  },
  erase: (player) => erasures.map((erase) => erase({ player })),
  followBan: (player) => [markDue({ player })],
  async expel(services, player): Promise<void> {
    const open = await services.db.all(openGamesOf({ player }));
    await Promise.all(open.map(({ id }) => reach(services.runtime, () => clockOf(services, id).wind(id, 0))));
  },
};
