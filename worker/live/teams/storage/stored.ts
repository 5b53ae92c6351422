// A game as its rows, and back.
import type { Game, GameState, Seat, SeatState } from '../rules/game.ts';
import { moverOf } from '../rules/order.ts';
import type { games } from '../tables.ts';

/** The order of a player's games, highest first. It is stored, so no value may change. */
export const URGENCY = { toMove: 4, invited: 3, running: 2, setup: 1, finished: 0, former: -1 } as const;

export interface GameRow {
  id: string;
  version: number;
  stamps: string;
  listedAt: number;
  dueAt: number | null;
  state: string;
  /** In JSON: `[playerId, name, seenAt, state]` for each. */
  seats: string;
  offerComment: string | null;
}

export function parseGame({ id, state, seats }: GameRow): Game {
  const rows: [string, string | null, number | null, SeatState][] = JSON.parse(seats);
  return {
    ...(JSON.parse(state) as GameState),
    id,
    seats: rows.map(([playerId, name, seenAt, seat]) => ({ ...seat, playerId, name, seenAt })),
  };
}

export function makeState({ id: _, seats: __, ...state }: Game): string {
  return JSON.stringify(state);
}

export function listOf({ status, offer }: Game): (typeof games.$inferSelect)['list'] {
  return offer ? 'waiting' : status;
}

export function needsSearch({ scramble, optimal }: Game): boolean {
  return scramble !== undefined && optimal === undefined;
}

export function deadlineOf({ status, deadline }: Game): number | null {
  return status === 'finished' ? null : deadline;
}

/** When the game's clock has work to do. */
export function dueAt(game: Game): number | null {
  return needsSearch(game) ? (game.startedAt ?? 0) : deadlineOf(game);
}

function urgencyOf(game: Game, seat: Seat): number {
  if (seat.role !== 'player') return URGENCY[seat.role];
  return seat === moverOf(game) ? URGENCY.toMove : URGENCY[game.status];
}

/** By player, each seat as `putSeats` takes it. */
export function makeSeats(game: Game): Map<string, string> {
  return new Map(
    game.seats.map((seat) => {
      const { playerId, name: _, seenAt, ...state } = seat;
      return [playerId, JSON.stringify({ playerId, urgency: urgencyOf(game, seat), seenAt, state })];
    }),
  );
}
