import type { ServerMessage } from '../../../shared/contract/race-messages.ts';
import { CLOSE_FOR_GOOD } from '../../../shared/contract/socket.ts';
import { closeSocket, sendText } from '../../platform/http/socket.ts';
import { Refusal } from '../../platform/refusal.ts';

const HELLO_MS = 10_000;
/** Nobody slides this fast. A client that falls behind can put many moves in one message. */
const MESSAGES_A_SECOND = 50;
const BURST = 200;

/** What a socket remembers through hibernation. */
export interface Guest {
  role: 'new' | 'greeting' | 'racer' | 'watcher' | 'gone';
  playerId?: string | undefined;
  connectedAt: number;
  messageAt?: number;
  /** A probe that awaits its answer, which is any message, or a ping later than the one at `pingAt`. */
  probe?: { sentAt: number; pingAt: number } | undefined;
}

/** A room's sockets, and who is behind each. */
export class Guests {
  private readonly guests = new Map<WebSocket, Guest>();
  private readonly allowances = new WeakMap<WebSocket, { left: number; at: number }>();

  constructor(private readonly state: DurableObjectState) {}

  of(socket: WebSocket): Guest {
    const guest: Guest = this.guests.get(socket) ?? socket.deserializeAttachment();
    if (guest.role !== 'gone') this.guests.set(socket, guest);
    return guest;
  }

  /** Those who have said hello and been let in. */
  get present(): [WebSocket, Guest][] {
    return this.all.filter(([, { role }]) => role === 'racer' || role === 'watcher');
  }

  get all(): [WebSocket, Guest][] {
    return this.state
      .getWebSockets()
      .map((socket): [WebSocket, Guest] => [socket, this.of(socket)])
      .filter(([, { role }]) => role !== 'gone');
  }

  change(socket: WebSocket, changes: Partial<Guest>): void {
    socket.serializeAttachment(Object.assign(this.of(socket), changes));
  }

  send(socket: WebSocket, message: ServerMessage): void {
    sendText(socket, JSON.stringify(message));
  }

  refuse(socket: WebSocket, { code, message, extras }: Refusal): void {
    this.send(socket, { type: 'error', code, detail: message, moveNumber: extras.moveNumber });
  }

  /** With a refusal, the client is told why, and whether to come back. */
  dismiss(socket: WebSocket, refusal?: Refusal): void {
    if (refusal) this.refuse(socket, refusal);
    this.change(socket, { role: 'gone' });
    this.guests.delete(socket);
    const mayReturn = refusal?.code === 'unavailable' || refusal?.code === 'rate_limited';
    closeSocket(socket, !refusal ? 1000 : mayReturn ? 1013 : CLOSE_FOR_GOOD, refusal?.code);
  }

  dismissSilent(now: number): void {
    for (const [socket, { role, connectedAt }] of this.all) {
      if (role === 'new' && now - connectedAt > HELLO_MS) {
        this.dismiss(socket, new Refusal('invalid_request', 'Send "hello" as soon as the socket is open.'));
      }
    }
  }

  /** Takes `cost` from the socket's allowance of messages. Returns false once that is used up. */
  spend(socket: WebSocket, cost: number, now: number): boolean {
    const { left, at } = this.allowances.get(socket) ?? { left: BURST, at: now };
    const rest = Math.min(BURST, left + ((now - at) * MESSAGES_A_SECOND) / 1000) - cost;
    this.allowances.set(socket, { left: rest, at: now });
    return rest >= 0;
  }
}
