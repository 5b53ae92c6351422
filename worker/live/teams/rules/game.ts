// A team game as plain data, and what follows from it. The states are stored as they are: add fields, but change none.
import type { GameResult, GameSettings, Offer, TeamGame } from '../../../../shared/contract/games.ts';
import { type Board, isSolved } from '../../../../shared/engine/board.ts';

export interface TeamState {
  tiles: readonly number[];
  moveCount: number;
  /** Turns played or skipped. */
  turns: number;
  /** How often the rotation has passed over a slot that nobody held. */
  passed: number;
}

export interface Link {
  slot: number;
  code: string;
  sentAt: number;
}

export interface GameState {
  settings: GameSettings;
  status: TeamGame['status'];
  createdAt: number;
  startedAt?: number;
  /** During setup, when the unstarted game is deleted. During play, when the present turn runs out. */
  deadline: number;
  handicap?: { team: number; moves: number };
  /** `comment` is a message's number, and `digest` stands for its text. */
  offer?: (Omit<Offer, 'comment'> & { comment?: number | undefined; digest?: string }) | undefined;
  links: Link[];
  scramble?: readonly number[];
  /** Null if it could not be found, and absent until that is known. */
  optimal?: number | null;
  /** None before the start. */
  teams: TeamState[];
  messageCount: number;
  result?: GameResult;
}

export interface SeatState {
  /** A `former` player is remembered so that coming back does not undo a removal, a side or a cap. */
  role: 'player' | 'invited' | 'former';
  slot: number;
  master?: boolean;
  /** As it was when they were invited, or joined. */
  rating: number | null;
  invitedAt?: number;
  /** The master removed them in setup, or replaced them in play. */
  removed?: boolean;
  /** They resigned for their team. */
  resigned?: boolean;
  /** The team whose board they have seen. */
  playedFor?: number;
  /** Turns missed in a row. */
  missed?: number;
  missedAt?: number;
  /** They hold a slot that the offer gave. */
  byOffer?: boolean;
  messageCount?: number;
  /** Digests of their latest turn and messages, by which a repeat is known. */
  lastTurn?: string;
  lastMessages?: { digest: string; sentAt: number }[];
}

export interface Seat extends SeatState {
  playerId: string;
  /** Null for a player who is banned or deleted. */
  name: string | null;
  seenAt: number | null;
}

export interface Game extends GameState {
  id: string;
  seats: Seat[];
}

/** 1, 2 … `count`. */
function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, at) => at + 1);
}

export function teamNumbers({ settings }: Game): number[] {
  return upTo(settings.teamSizes.length);
}

export function teamOf({ settings }: Game, slot: number): number {
  return slot <= (settings.teamSizes[0] as number) ? 1 : 2;
}

export function otherTeam(game: Game, team: number): number | undefined {
  return teamNumbers(game).find((number) => number !== team);
}

/** A team's slots in playing order, or all the slots. */
export function slotsOf(game: Game, team?: number): number[] {
  const all = upTo(game.settings.teamSizes.reduce((sum, size) => sum + size));
  return all.filter((slot) => team === undefined || teamOf(game, slot) === team);
}

/** A team's players, or all of them. */
export function playersOf(game: Game, team?: number): Seat[] {
  return slotsOf(game, team).flatMap((slot) => holderOf(game, slot) ?? []);
}

export function seatOf({ seats }: Game, playerId: string | undefined): Seat | undefined {
  return seats.find((seat) => seat.playerId === playerId);
}

export function holderOf({ seats }: Game, slot: number): Seat | undefined {
  return seats.find((seat) => seat.role === 'player' && seat.slot === slot);
}

export function inviteeOf({ seats }: Game, slot: number): Seat | undefined {
  return seats.find((seat) => seat.role === 'invited' && seat.slot === slot);
}

export function linkOf({ links }: Game, slot: number): Link | undefined {
  return links.find((link) => link.slot === slot);
}

export function isOpenLink({ links }: Game, code: string): boolean {
  return links.some((link) => link.code === code);
}

export function masterOf(game: Game): Seat | undefined {
  return playersOf(game).find((seat) => seat.master);
}

/** Neither held nor reserved. */
export function emptySlots(game: Game): number[] {
  return slotsOf(game).filter(
    (slot) => !(holderOf(game, slot) ?? inviteeOf(game, slot) ?? linkOf(game, slot)),
  );
}

/** Call this only on a game that has started. */
export function stateOfTeam({ teams }: Game, team: number): TeamState {
  return teams[team - 1] as TeamState;
}

export function boardOf(game: Game, team: number): Board {
  const { width, height } = game.settings;
  return { width, height, tiles: stateOfTeam(game, team).tiles };
}

export function hasSolved(game: Game, team: number): boolean {
  return game.status !== 'setup' && isSolved(boardOf(game, team));
}

export function handicapOf({ handicap }: Game, team: number): number {
  return handicap?.team === team ? handicap.moves : 0;
}
