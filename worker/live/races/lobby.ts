// The rules of a room around its rounds. It is plain data, stored as it is: add fields, but change none.
import type { RoomRequest, RoomSettings, RoomState } from '../../../shared/contract/races.ts';
import { rankRacers } from '../../../shared/race/standings.ts';
import { HOUR, MINUTE } from '../../platform/calendar.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Runtime } from '../../platform/runtime.ts';
import type { Guest } from './guests.ts';
import { advance, enter, newRound, presentRunner, type Round, stop } from './round.ts';

export const MAX_RACERS = 100;
export const MAX_WATCHERS = 400;
/** Beyond this many, the room forgets the wins of whoever is not there. */
const MAX_MEMBERS = 300;
/** An empty room is kept this long. */
const KEEP_MS = HOUR;
/** When only absent racers are left, the others wait this long for them. */
const WAIT_FOR_ABSENT_MS = MINUTE;

const DEFAULTS: RoomSettings = { width: 4, height: 4, difficulty: 'normal', timeLimitSeconds: 300 };

/** It holds no names: only the players table does. */
export interface Lobby {
  code: string;
  settings: RoomSettings;
  /** In the order in which they joined, the creator first. */
  members: { id: string; wins: number }[];
  round?: Round | undefined;
  /** When somebody was last seen here. */
  seenAt: number;
  waitingSince?: number | undefined;
}

export function newLobby(code: string, creator: string, request: RoomRequest, now: number): Lobby {
  return { code, settings: { ...DEFAULTS, ...request }, members: [{ id: creator, wins: 0 }], seenAt: now };
}

export function stateOf({ round }: Lobby): RoomState {
  return round?.state ?? 'free';
}

function racersAmong(guests: Guest[]): Set<string | undefined> {
  return new Set(guests.filter(({ role }) => role === 'racer').map(({ playerId }) => playerId));
}

/** The host is the earliest member who is connected. So a creator who reloads, or only watches, is still the host. */
export function hostOf({ members }: Lobby, guests: Guest[]): string | undefined {
  const here = new Set(guests.map(({ playerId }) => playerId));
  return members.find(({ id }) => here.has(id))?.id;
}

/** A racer whose connection dropped in mid-round keeps their seat. */
export function admit(lobby: Lobby, id: string, guests: Guest[]): void {
  const seated = racersAmong(guests);
  if (lobby.round?.state !== 'finished')
    for (const runner of lobby.round?.runners ?? []) seated.add(runner.id);
  if (!seated.has(id) && seated.size >= MAX_RACERS) {
    throw new Refusal('room_full', `This room is full: it holds ${MAX_RACERS} racers. You can still watch.`);
  }
  if (lobby.members.length >= MAX_MEMBERS) {
    const here = new Set(guests.map(({ playerId }) => playerId));
    lobby.members = lobby.members.filter((member) => seated.has(member.id) || here.has(member.id));
  }
  if (!lobby.members.some((member) => member.id === id)) lobby.members.push({ id, wins: 0 });
  if (lobby.round) enter(lobby.round, id);
}

export function assertHostMayChange(lobby: Lobby, id: string | undefined, guests: Guest[]): void {
  if (!id || id !== hostOf(lobby, guests)) throw new Refusal('forbidden', 'Only the host may do this.');
  if (lobby.round && lobby.round.state !== 'finished') {
    throw new Refusal('conflict', 'A round is under way, and the settings are locked until it ends.');
  }
}

export function startRound(lobby: Lobby, runtime: Runtime, guests: Guest[]): void {
  const racers = racersAmong(guests);
  if (racers.size === 0) throw new Refusal('conflict', 'Nobody is here to race.');
  if (lobby.round?.saved === false) {
    throw new Refusal('unavailable', "The last round's result is not saved yet. Try again in a moment.");
  }
  const round = newRound(runtime, (lobby.round?.number ?? 0) + 1, lobby.settings);
  for (const { id } of lobby.members) if (racers.has(id)) enter(round, id);
  lobby.round = round;
}

export function forget(lobby: Lobby, id: string): void {
  lobby.members = lobby.members.filter((member) => member.id !== id);
  if (lobby.round) lobby.round.runners = lobby.round.runners.filter((runner) => runner.id !== id);
}

/** Applies the deadlines that have passed, and counts the win if the round ends. Returns true if its state changed. */
export function advanceLobby(lobby: Lobby, now: number, guests: () => Guest[]): boolean {
  const { round } = lobby;
  if (!round) return false;
  if (now >= (waitEndsAt(lobby) ?? Infinity) && isWaitingForAbsent(lobby, guests())) {
    for (const runner of round.runners) stop(round, runner, 'timed_out', now);
  }
  if (!advance(round, now)) return false;
  for (const { id, rank, status } of rankRacers(
    round.runners.map((runner) => presentRunner(round, runner)),
  )) {
    const member = lobby.members.find((one) => one.id === id);
    if (member && rank === 1 && status === 'finished') member.wins++;
  }
  return true;
}

/** While only absent racers are left, when the round ends without them. */
export function waitEndsAt({ round, waitingSince }: Lobby): number | undefined {
  if (round?.state !== 'playing' || waitingSince === undefined) return undefined;
  return Math.min(round.endsAt, waitingSince + WAIT_FOR_ABSENT_MS);
}

function isWaitingForAbsent({ round }: Lobby, guests: Guest[]): boolean {
  const here = racersAmong(guests);
  return (
    round?.state === 'playing' &&
    here.size > 0 &&
    !round.runners.some(({ id, status }) => status === 'racing' && here.has(id))
  );
}

/** Records who is present, and returns the time of the room's next deadline. */
export function schedule(lobby: Lobby, now: number, guests: Guest[]): number {
  const { round } = lobby;
  lobby.waitingSince = isWaitingForAbsent(lobby, guests) ? (lobby.waitingSince ?? now) : undefined;
  if (guests.length > 0) lobby.seenAt = now;
  if (round?.state === 'ready') return round.startsAt;
  if (round?.state === 'playing') return waitEndsAt(lobby) ?? round.endsAt;
  return round?.saved === false ? now : lobby.seenAt + KEEP_MS;
}

export function isAbandoned({ round, seenAt }: Lobby, now: number, guests: Guest[]): boolean {
  return guests.length === 0 && now >= seenAt + KEEP_MS && round?.saved !== false;
}
