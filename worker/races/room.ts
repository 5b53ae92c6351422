import { DurableObject } from 'cloudflare:workers';
import type { Room, RoomRequest } from '../../shared/contract/races.ts';
import { MINUTE } from '../core/calendar.ts';
import { Refusal } from '../core/refusal.ts';
import { type Env, type Services, systemRuntime } from '../core/services.ts';
import { acceptSocket } from '../http/socket.ts';
import { servicesFor } from '../services.ts';
import { type Guest, Guests } from './guests.ts';
import { isAbandoned, type Lobby, MAX_RACERS, MAX_WATCHERS, newLobby, stateOf } from './lobby.ts';
import { readMessage } from './messages.ts';
import { deleteSeatsOfRoom } from './queries.ts';
import { Session, SNAPSHOT_KEY } from './session.ts';

/** Everyone that a room holds, and as many racers again who are connecting. */
const MAX_SOCKETS = 2 * MAX_RACERS + MAX_WATCHERS;
/** What a message counts for against a socket's allowance, unless it is a racer's moves and they are taken. */
const DEAR_MESSAGE = 10;
/** How long a room that wakes holds everything up for the names. After 30 s the runtime would reset it. */
const ROLL_CALL_MS = 2000;
const CLOSE_RETRY_MS = 10 * MINUTE;

function flood(): Refusal {
  return new Refusal('rate_limited', 'Too many messages. Connect again, and put several moves in one.');
}

/** One race room. It hibernates between messages, so all that matters is in its snapshot and its sockets. */
export class RaceRoom extends DurableObject<Env> {
  private readonly services: Services;
  private readonly guests: Guests;
  /** None for a code that no room has. Asking for one stores nothing. */
  private session: Session | undefined;

  constructor(state: DurableObjectState, env: Env) {
    super(state, env);
    this.services = servicesFor(systemRuntime, env, state);
    this.guests = new Guests(state);
    const lobby = state.storage.kv.get<Lobby>(SNAPSHOT_KEY);
    if (lobby)
      state.blockConcurrencyWhile(() =>
        Promise.race([this.resume(lobby).callRoll(), scheduler.wait(ROLL_CALL_MS)]),
      );
  }

  /** Gives nothing if the code is another's. Opening one's own room again changes nothing. */
  open(code: string, creator: string, request: RoomRequest): Room | undefined {
    if (this.session) return this.session.lobby.members[0]?.id === creator ? this.describe() : undefined;
    this.resume(newLobby(code, creator, request, systemRuntime.now())).store();
    return this.describe();
  }

  describe(): Room | undefined {
    if (!this.session) return undefined;
    const { lobby, present } = this.session;
    return {
      code: lobby.code.toUpperCase(),
      settings: lobby.settings,
      state: stateOf(lobby),
      online: present.length,
    };
  }

  expel(playerId: string): void {
    this.session?.expel(playerId);
  }

  override fetch(): Response {
    if (!this.session) return new Response(null, { status: 404 });
    const connectedAt = systemRuntime.now();
    this.guests.dismissSilent(connectedAt);
    if (this.guests.all.length >= MAX_SOCKETS) return new Response(null, { status: 503 });
    return acceptSocket(this.ctx, { role: 'new', connectedAt } satisfies Guest);
  }

  override async webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): Promise<void> {
    const { guests, session } = this;
    if (!session || guests.of(socket).role === 'gone') return;
    try {
      await this.receive(session, socket, data);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { role } = guests.of(socket);
      const isFatal = role === 'greeting' || error.code === 'too_large' || error.code === 'rate_limited';
      if (isFatal) return this.part(socket, error);
      if (!guests.spend(socket, DEAR_MESSAGE, systemRuntime.now())) return this.part(socket, flood());
      guests.refuse(socket, error);
      session.sync(socket);
    }
  }

  override webSocketClose(socket: WebSocket): void {
    this.part(socket);
  }

  override webSocketError(socket: WebSocket): void {
    this.part(socket);
  }

  override async alarm(): Promise<void> {
    const { session } = this;
    if (!session) return;
    if (!isAbandoned(session.lobby, systemRuntime.now(), session.present)) return session.ring();
    this.session = undefined;
    for (const [socket] of this.guests.all) this.guests.dismiss(socket);
    try {
      // The seats go first: once the storage is gone, nothing would remember them.
      await this.services.db.all(deleteSeatsOfRoom(session.lobby));
    } catch {
      this.session = session;
      return this.ctx.storage.setAlarm(systemRuntime.now() + CLOSE_RETRY_MS);
    }
    await this.ctx.storage.deleteAll();
  }

  private resume(lobby: Lobby): Session {
    this.session = new Session(lobby, this.guests, this.ctx.storage, this.services);
    return this.session;
  }

  private async receive(session: Session, socket: WebSocket, data: string | ArrayBuffer): Promise<void> {
    const { guests } = this;
    const guest = guests.of(socket);
    const message = readMessage(data);
    if (!guests.spend(socket, message.type === 'moves' ? 1 : DEAR_MESSAGE, systemRuntime.now()))
      throw flood();
    if ((message.type === 'hello') !== (guest.role === 'new') || guest.role === 'greeting') {
      throw new Refusal('invalid_request', 'Send "hello" first and once, and wait for "welcome".');
    }
    if (message.type === 'hello') {
      guests.change(socket, { role: 'greeting' });
      return session.hello(socket, message);
    }
    session.keepTime();
    if (message.type === 'start') return session.start(guest);
    return message.type === 'configure' ? session.configure(guest, message) : session.race(socket, message);
  }

  private part(socket: WebSocket, refusal?: Refusal): void {
    const { role } = this.guests.of(socket);
    if (role !== 'gone') this.guests.dismiss(socket, refusal);
    if (role === 'racer' || role === 'watcher') this.session?.noteComingOrGoing();
  }
}
