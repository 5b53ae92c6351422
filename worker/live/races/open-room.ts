import type { ClientMessage } from '../../../shared/contract/race-messages.ts';
import type { AlarmClock } from '../../platform/alarm-clock.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { assertActive, identify } from '../../players/identity/auth.ts';
import { playerById } from '../../players/identity/queries.ts';
import { Broadcaster } from './broadcaster.ts';
import type { Guest, Guests } from './guests.ts';
import type { Heartbeat } from './heartbeat.ts';
import {
  admit,
  advanceLobby,
  assertHostMayChange,
  forget,
  type Lobby,
  MAX_WATCHERS,
  schedule,
  startRound,
} from './lobby.ts';
import { activeNames, insertSeat } from './queries.ts';
import { saveResults } from './results.ts';
import { isRace, play, runnerOf, stop, withdraw } from './round.ts';

export const SNAPSHOT_KEY = 'lobby';
/** A write for each move would use up the free plan in a few rounds. */
const SNAPSHOT_MS = 1000;
const SAVE_RETRY_MS = 30_000;

type Message<Type> = Extract<ClientMessage, { type: Type }>;

/** A room while its object is awake. It handles messages and deadlines, stores the lobby and broadcasts changes. */
export class OpenRoom {
  private readonly broadcaster: Broadcaster;
  private readonly unacknowledged = new Set<string>();
  private snapshotTimer: ReturnType<typeof setTimeout> | null = null;
  private saveAfter = 0;

  constructor(
    readonly lobby: Lobby,
    private readonly guests: Guests,
    private readonly heartbeat: Heartbeat,
    private readonly storage: DurableObjectStorage,
    private readonly alarmClock: AlarmClock,
    private readonly services: Services,
  ) {
    this.broadcaster = new Broadcaster(guests, services.runtime);
  }

  get present(): Guest[] {
    return this.guests.present.map(([, guest]) => guest);
  }

  /**
   * Reads the names afresh, and expels anyone whose ban or deletion did not reach this room. If the database
   * is out of reach, the race goes on under the names that are known.
   */
  async refreshPlayers(): Promise<void> {
    const { members, round } = this.lobby;
    const ids = new Set([
      ...[...members, ...(round?.runners ?? [])].map(({ id }) => id),
      ...this.present.flatMap(({ playerId }) => playerId ?? []),
    ]);
    const rows = await this.services.db.all(activeNames({ ids: JSON.stringify([...ids]) })).catch(() => {});
    if (!rows) return;
    for (const { id, name } of rows) {
      this.broadcaster.names.set(id, name);
      ids.delete(id);
    }
    for (const id of ids) this.expel(id);
  }

  async hello(socket: WebSocket, { token, watch }: Message<'hello'>): Promise<void> {
    const { guests, lobby } = this;
    const player = token ? await this.seat(token) : undefined;
    if (guests.of(socket).role === 'gone') return;

    const watching = !player || watch === true;
    this.applyDeadlines();
    if (!watching) admit(lobby, player.id, this.present);
    else if (this.present.filter(({ role }) => role === 'watcher').length >= MAX_WATCHERS) {
      throw new Refusal('room_full', `This room has all the ${MAX_WATCHERS} watchers that it holds.`);
    }
    if (player) {
      this.dismiss(
        player.id,
        new Refusal('replaced', 'This player has joined the room from another window.'),
      );
      this.broadcaster.names.set(player.id, player.name);
    }
    guests.change(socket, { role: watching ? 'watcher' : 'racer', playerId: player?.id });
    guests.send(socket, { type: 'welcome', playerId: player?.id ?? null, watching });
    guests.send(socket, this.broadcaster.describe(lobby));
    this.sync(socket);
    this.notePresenceChange();
  }

  configure({ playerId }: Guest, { settings }: Message<'configure'>): void {
    assertHostMayChange(this.lobby, playerId, this.present);
    Object.assign(this.lobby.settings, settings);
    this.broadcaster.noteChange(this.lobby);
    this.storeSoon();
  }

  async start({ playerId }: Guest): Promise<void> {
    assertHostMayChange(this.lobby, playerId, this.present);
    await Promise.all([this.save(), this.refreshPlayers()]);
    assertHostMayChange(this.lobby, playerId, this.present);
    startRound(this.lobby, this.services.runtime, this.present);
    this.commit();
  }

  race(socket: WebSocket, message: Message<'moves' | 'give_up'>): void {
    const { lobby } = this;
    const { round } = lobby;
    const { playerId, role } = this.guests.of(socket);
    const runner = runnerOf(round, playerId);
    if (round?.number !== message.round)
      throw new Refusal('conflict', `Round ${message.round} is not being played.`);
    if (round.state === 'ready') throw new Refusal('conflict', 'The round has not started yet.');
    if (!runner || role !== 'racer') throw new Refusal('forbidden', 'You are watching this round.');

    const { status } = runner;
    const now = this.services.runtime.now();
    try {
      if (message.type === 'give_up') stop(round, runner, 'gave_up', now);
      else play(round, runner, message.seq, message.moves, now);
    } finally {
      // The moves before a refused one stand.
      this.unacknowledged.add(runner.id);
      this.broadcaster.noteMove(lobby, runner.id);
      this.storeSoon();
      // A finish is stored before anyone hears of it, so that its time cannot be lost.
      if (runner.status !== status && !this.applyDeadlines()) this.write();
    }
  }

  /** Tells a racer which of their moves the room has. */
  sync(socket: WebSocket): void {
    const { round } = this.lobby;
    const runner = runnerOf(round, this.guests.of(socket).playerId);
    if (round && runner) this.guests.send(socket, { type: 'sync', round: round.number, moves: runner.moves });
  }

  /** Starts or ends the round if it is time to, and broadcasts that at once. Returns true if it did. */
  applyDeadlines(): boolean {
    if (!advanceLobby(this.lobby, this.services.runtime.now(), () => this.present)) return false;
    this.commit();
    this.broadcaster.broadcast(this.lobby);
    return true;
  }

  async onAlarm(): Promise<void> {
    if (this.heartbeat.check(this.services.runtime.now())) this.notePresenceChange();
    this.applyDeadlines();
    await this.save();
    this.store();
  }

  expel(playerId: string): void {
    this.dismiss(playerId, new Refusal('banned', 'This player has been banned or deleted.'));
    this.broadcaster.names.delete(playerId);
    forget(this.lobby, playerId);
    if (!this.applyDeadlines()) this.commit();
  }

  /** Whoever leaves during the countdown is not waited for. If they are back before the start, they race. */
  leaveCountdown(playerId: string | undefined): void {
    withdraw(this.lobby.round, playerId);
  }

  notePresenceChange(): void {
    this.lobby.seenAt = this.services.runtime.now();
    this.broadcaster.noteChange(this.lobby);
    this.storeSoon();
  }

  /** Acknowledges only what it has written: the runtime holds messages back until a write is durable. */
  store(): void {
    const { lobby, guests } = this;
    clearTimeout(this.snapshotTimer);
    this.snapshotTimer = null;
    this.write();
    for (const [socket, { playerId = '' }] of guests.present) {
      const runner = this.unacknowledged.has(playerId) && runnerOf(lobby.round, playerId);
      if (runner && lobby.round)
        guests.send(socket, { type: 'ack', round: lobby.round.number, seq: runner.moves.length });
    }
    this.unacknowledged.clear();
  }

  /** Stores the lobby, and asks for an alarm by its next deadline. */
  private write(): void {
    const { lobby, storage } = this;
    const { waitingSince } = lobby;
    const now = this.services.runtime.now();
    const due = schedule(lobby, now, this.present);
    if (lobby.waitingSince !== waitingSince) this.broadcaster.noteChange(lobby);
    const isUnsaved = lobby.round?.state === 'finished' && !lobby.round.saved;
    const alarmAt = Math.min(isUnsaved ? Math.max(due, this.saveAfter) : due, this.heartbeat.nextCheck(now));
    storage.kv.put(SNAPSHOT_KEY, lobby);
    this.alarmClock.ringBy(alarmAt);
  }

  /** Checks the player again in the batch that records them. A ban just before it would not have found this room. */
  private async seat(token: string): Promise<{ id: string; name: string }> {
    const { services, lobby } = this;
    const known = await identify(services, token);
    assertActive(known);
    const [[player]] = await services.db.write(
      [insertSeat({ code: lobby.code, player: known.id, now: services.runtime.now() })],
      [playerById({ id: known.id })],
    );
    assertActive(player);
    return player;
  }

  private storeSoon(): void {
    this.snapshotTimer ??= setTimeout(() => this.store(), SNAPSHOT_MS);
  }

  private commit(): void {
    this.store();
    this.broadcaster.noteChange(this.lobby);
  }

  private dismiss(playerId: string, refusal: Refusal): void {
    for (const [socket, guest] of this.guests.present)
      if (guest.playerId === playerId) this.guests.dismiss(socket, refusal);
  }

  private async save(): Promise<void> {
    const { round } = this.lobby;
    if (round?.state !== 'finished' || round.saved) return;
    try {
      if (isRace(round)) await saveResults(this.services, round);
      round.saved = true;
      this.broadcaster.noteChange(this.lobby);
    } catch (error) {
      console.error({ event: 'race_not_saved', race: round.id, message: (error as Error).message });
      this.saveAfter = this.services.runtime.now() + SAVE_RETRY_MS;
    }
  }
}
