// Finds the sockets that died without closing, as when a phone loses its signal.
import { Refusal } from '../../platform/refusal.ts';
import type { Guest, Guests } from './guests.ts';

/** After this much silence, the room sends a probe. A hidden tab's timers are too slow for pings, but it can answer. */
const QUIET_MS = 35_000;
const ANSWER_MS = 15_000;

/** Watches only clients that have sent a `ping`. From any other, silence means nothing. */
export class Heartbeat {
  constructor(
    private readonly state: DurableObjectState,
    private readonly guests: Guests,
  ) {}

  /** Any message is a sign of life. Its time stays in memory, as losing it costs only an early probe. */
  noteMessage(socket: WebSocket, now: number): void {
    const guest = this.guests.of(socket);
    guest.messageAt = now;
    if (guest.probe) this.guests.change(socket, { probe: undefined });
  }

  /** Probes the quiet sockets, and closes those that have not answered. Returns true if it closed any. */
  check(now: number): boolean {
    const { guests } = this;
    const before = guests.present;
    for (const [socket, guest] of before) {
      const pingAt = this.lastPing(socket);
      if (pingAt === undefined) continue;
      if (guest.probe && guest.probe.pingAt !== pingAt) guests.change(socket, { probe: undefined });
      if (now < dueAt(guest, pingAt)) continue;
      if (guest.probe)
        guests.dismiss(socket, new Refusal('unavailable', 'The room heard no "ping". Connect again.'));
      else {
        guests.change(socket, { probe: { sentAt: now, pingAt } });
        guests.send(socket, { type: 'probe' });
      }
    }
    return guests.present.length < before.length;
  }

  /** When `check` next has work. Someone who is alone keeps nobody waiting, so the room does not wake for them. */
  nextCheck(now: number): number {
    const { present } = this.guests;
    const instants = present.map(([socket, guest]) => {
      if (present.length === 1 && !guest.probe) return Infinity;
      const pingAt = this.lastPing(socket);
      if (pingAt !== undefined) return dueAt(guest, pingAt);
      // A ping does not wake the room, so it looks once to see whether a new client sends any.
      const firstLook = guest.connectedAt + QUIET_MS;
      return firstLook > now ? firstLook : Infinity;
    });
    return Math.min(...instants);
  }

  private lastPing(socket: WebSocket): number | undefined {
    return this.state.getWebSocketAutoResponseTimestamp(socket)?.getTime();
  }
}

function dueAt({ probe, messageAt = 0 }: Guest, pingAt: number): number {
  return probe ? probe.sentAt + ANSWER_MS : Math.max(pingAt, messageAt) + QUIET_MS;
}
