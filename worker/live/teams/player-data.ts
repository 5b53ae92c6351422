import { eq, inArray, sql } from 'drizzle-orm';
import { booleanOf, exported, instantOf } from '../../platform/db/export.ts';
import { valueIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import type { PlayerData } from '../../platform/feature.ts';
import { callWithRetry } from '../../platform/objects.ts';
import { clockOf } from './change.ts';
import { isNoticeOf, merging } from './merge.ts';
import { isOpenSeatOf, openGamesOf } from './storage/reads.ts';
import { games, messages, notices, seats, turns } from './tables.ts';

type Mine = { player: string };

/** Each game's alarm then deals with the player's absence. Doing that here would take too many queries. */
const markDue = statement((p: Params<Mine>) =>
  build
    .update(games)
    .set({ version: sql`${games.version} + 1`, dueAt: 0 })
    .where(inArray(games.id, valueIn(seats.gameId, isOpenSeatOf(p.player)))),
);

const erasures = [
  markDue,
  statement((p: Params<Mine>) => build.delete(seats).where(eq(seats.playerId, p.player))),
  statement((p: Params<Mine>) =>
    build.update(turns).set({ playerId: null }).where(eq(turns.playerId, p.player)),
  ),
  statement((p: Params<Mine>) => build.delete(messages).where(eq(messages.playerId, p.player))),
  statement((p: Params<Mine>) => build.delete(notices).where(isNoticeOf(p.player))),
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
