import { DurableObject } from 'cloudflare:workers';
import type { Room, RoomRequest } from '../../../shared/contract/races.ts';
import { AlarmClock } from '../../platform/alarm-clock.ts';
import { MINUTE } from '../../platform/calendar.ts';
import { acceptSocket } from '../../platform/http/socket.ts';
import { Refusal } from '../../platform/refusal.ts';
import { systemRuntime } from '../../platform/runtime.ts';
import { type Env, type Services, servicesFor } from '../../platform/services.ts';
import { type Guest, Guests } from './guests.ts';
import { Heartbeat } from './heartbeat.ts';
import { isAbandoned, type Lobby, MAX_RACERS, MAX_WATCHERS, newLobby, stateOf } from './lobby.ts';
import { readMessage } from './messages.ts';
import { OpenRoom, SNAPSHOT_KEY } from './open-room.ts';
import { deleteSeatsOfRoom } from './queries.ts';

/** A full room, plus a second socket for each racer who is reconnecting. */
const MAX_SOCKETS = 2 * MAX_RACERS + MAX_WATCHERS;
/** A message of accepted moves takes 1 from a socket's allowance. Any other message takes this much. */
const COSTLY_MESSAGE_WEIGHT = 10;
/** A room that wakes up waits this long for its players' names. The runtime resets an object that blocks for 30 s. */
const REFRESH_WAIT_MS = 2000;
const CLOSE_RETRY_MS = 10 * MINUTE;
/** The close codes of a client that left on purpose: normal, going away, and no code given. */
const LEFT_ON_PURPOSE = [1000, 1001, 1005];

function tooManyMessages(): Refusal {
  return new Refusal('rate_limited', 'Too many messages. Connect again, and put several moves in one.');
}

/** One race room. It hibernates between messages, so all that matters is in its snapshot and its sockets. */
export class RaceRoom extends DurableObject<Env> {
  private readonly alarmClock = new AlarmClock(this.ctx.storage);
  private readonly services: Services;
  private readonly guests: Guests;
  private readonly heartbeat: Heartbeat;
  /** Undefined if no room has this object's code. Looking up such a code stores nothing. */
  private openRoom: OpenRoom | undefined;

  constructor(state: DurableObjectState, env: Env) {
    super(state, env);
    this.services = servicesFor(systemRuntime, env, state);
    this.guests = new Guests(state);
    this.heartbeat = new Heartbeat(state, this.guests);
    const lobby = state.storage.kv.get<Lobby>(SNAPSHOT_KEY);
    if (lobby)
      state.blockConcurrencyWhile(() =>
        Promise.race([this.resume(lobby).refreshPlayers(), scheduler.wait(REFRESH_WAIT_MS)]),
      );
  }

  /** Returns undefined if another player's room has this code. A repeat by the creator changes nothing. */
  open(code: string, creator: string, request: RoomRequest): Room | undefined {
    if (this.openRoom) return this.openRoom.lobby.members[0]?.id === creator ? this.describe() : undefined;
    this.resume(newLobby(code, creator, request, systemRuntime.now())).store();
    return this.describe();
  }

  describe(): Room | undefined {
    if (!this.openRoom) return undefined;
    const { lobby, present } = this.openRoom;
    return {
      code: lobby.code.toUpperCase(),
      settings: lobby.settings,
      state: stateOf(lobby),
      online: present.length,
    };
  }

  expel(playerId: string): void {
    this.openRoom?.expel(playerId);
  }

  override fetch(): Response {
    if (!this.openRoom) return new Response(null, { status: 404 });
    const connectedAt = systemRuntime.now();
    this.guests.dismissSilent(connectedAt);
    if (this.guests.all.length >= MAX_SOCKETS) return new Response(null, { status: 503 });
    return acceptSocket(this.ctx, { role: 'new', connectedAt } satisfies Guest);
  }

  override async webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): Promise<void> {
    const { guests, openRoom } = this;
    if (!openRoom || guests.of(socket).role === 'gone') return;
    this.heartbeat.noteMessage(socket, systemRuntime.now());
    try {
      await this.receive(openRoom, socket, data);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { role } = guests.of(socket);
      const isFatal = role === 'greeting' || error.code === 'too_large' || error.code === 'rate_limited';
      if (isFatal) return this.disconnect(socket, error);
      if (!guests.spend(socket, COSTLY_MESSAGE_WEIGHT, systemRuntime.now()))
        return this.disconnect(socket, tooManyMessages());
      guests.refuse(socket, error);
      openRoom.sync(socket);
    }
  }

  override webSocketClose(socket: WebSocket, code: number): void {
    const { role, playerId } = this.guests.of(socket);
    this.disconnect(socket);
    if (role === 'racer' && LEFT_ON_PURPOSE.includes(code)) this.openRoom?.leaveCountdown(playerId);
  }

  override webSocketError(socket: WebSocket): void {
    this.disconnect(socket);
  }

  override async alarm(): Promise<void> {
    const { openRoom } = this;
    if (!openRoom) return;
    if (!isAbandoned(openRoom.lobby, systemRuntime.now(), openRoom.present)) return openRoom.onAlarm();
    this.openRoom = undefined;
    for (const [socket] of this.guests.all) this.guests.dismiss(socket);
    try {
      // Delete the room's rows in D1 first. Once the storage is gone, no alarm could try that again.
      await this.services.db.all(deleteSeatsOfRoom(openRoom.lobby));
    } catch {
      this.openRoom = openRoom;
      return this.alarmClock.ringBy(systemRuntime.now() + CLOSE_RETRY_MS);
    }
    await this.ctx.storage.deleteAll();
  }

  private resume(lobby: Lobby): OpenRoom {
    this.openRoom = new OpenRoom(
      lobby,
      this.guests,
      this.heartbeat,
      this.ctx.storage,
      this.alarmClock,
      this.services,
    );
    return this.openRoom;
  }

  private async receive(openRoom: OpenRoom, socket: WebSocket, data: string | ArrayBuffer): Promise<void> {
    const { guests } = this;
    const guest = guests.of(socket);
    const message = readMessage(data);
    if (!guests.spend(socket, message.type === 'moves' ? 1 : COSTLY_MESSAGE_WEIGHT, systemRuntime.now()))
      throw tooManyMessages();
    if ((message.type === 'hello') !== (guest.role === 'new') || guest.role === 'greeting') {
      throw new Refusal('invalid_request', 'Send "hello" first and once, and wait for "welcome".');
    }
    if (message.type === 'hello') {
      guests.change(socket, { role: 'greeting' });
      return openRoom.hello(socket, message);
    }
    openRoom.applyDeadlines();
    if (message.type === 'start') return openRoom.start(guest);
    return message.type === 'configure' ? openRoom.configure(guest, message) : openRoom.race(socket, message);
  }

  private disconnect(socket: WebSocket, refusal?: Refusal): void {
    const { role } = this.guests.of(socket);
    if (role !== 'gone') this.guests.dismiss(socket, refusal);
    if (role === 'racer' || role === 'watcher') this.openRoom?.notePresenceChange();
  }
}
