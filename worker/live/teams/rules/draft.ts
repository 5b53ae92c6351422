import { Refusal } from '../../../platform/refusal.ts';
import type { messages, notices, turns } from '../tables.ts';
import { type Game, type Seat, seatOf } from './game.ts';

export type TurnRow = Omit<typeof turns.$inferSelect, 'gameId'>;
export type MessageRow = Omit<typeof messages.$inferSelect, 'gameId'>;
export type NoticeKind = (typeof notices.$inferSelect)['kind'];

/** A copy of a game for the rules to change, and all else that is to be stored with it. */
export interface Draft {
  game: Game;
  now: number;
  turns: TurnRow[];
  messages: Omit<MessageRow, 'id'>[];
  notices: { playerId: string; kind: NoticeKind; byPlayerId: string }[];
  deleted: boolean;
}

export function draftOf(game: Game, now: number): Draft {
  return { game: structuredClone(game), now, turns: [], messages: [], notices: [], deleted: false };
}

/** Nobody is told of what they did themselves. */
export function notify(draft: Draft, to: (Seat | undefined)[], kind: NoticeKind, by: string = ''): void {
  for (const seat of to) {
    if (seat && seat.playerId !== by) draft.notices.push({ playerId: seat.playerId, kind, byPlayerId: by });
  }
}

export function assertPlayer(game: Game, playerId: string): Seat {
  const seat = seatOf(game, playerId);
  if (seat?.role === 'player') return seat;
  throw new Refusal('forbidden', "Only this game's players may do this.");
}

export function assertMaster(game: Game, playerId: string): void {
  if (!seatOf(game, playerId)?.master) throw new Refusal('forbidden', "Only the game's master may do this.");
}

const STATUSES: Record<Game['status'], string> = {
  setup: 'has not started yet',
  running: 'has started',
  finished: 'is over',
};

export function assertStatus({ status }: Game, ...allowed: Game['status'][]): void {
  if (!allowed.includes(status)) throw new Refusal('conflict', `This game ${STATUSES[status]}.`);
}
