// For the parts that are loaded on demand: the script that every page loads has no room for it.

import ReconnectingWebSocket from 'partysocket/ws';
import { CLOSE_FOR_GOOD } from '../../shared/contract/socket.ts';
import type { SlideboardElement } from './element.ts';

/** A dead connection can look open for minutes. One that is silent from one ping to the next is replaced. */
const PING_MS = 8000;
const CONNECT_MS = 10_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

interface SocketListener<Incoming> {
  /** After every connection, the first too. Nothing is queued between them, so say again what matters. */
  open(): void;
  message(message: Incoming): void;
  /** A connection was lost or refused. Unless the socket is `closed`, another is on its way. */
  drop(): void;
}

/** JSON messages over a WebSocket that reconnects, until it is closed or its element leaves the page. */
export class Socket<Incoming, Outgoing> {
  private readonly life = new AbortController();
  private readonly socket: ReconnectingWebSocket;
  private heard = false;
  private cancelTimer: (() => void) | undefined;
  private endPause: (() => void) | undefined;

  /** `route` is under `/api/v1`. */
  constructor(
    private readonly host: SlideboardElement,
    route: string,
    listener: SocketListener<Incoming>,
  ) {
    const url = `${host.server.api.replace(/^http/, 'ws').replace(/\/api\/v1$/, '')}/api/v1${route}`;
    // The library's own pause between tries cannot be cancelled, so ours is taken while it asks for the address.
    const socket = new ReconnectingWebSocket(() => this.pause().then(() => url), null, {
      minReconnectionDelay: 0,
      connectionTimeout: CONNECT_MS,
      maxEnqueuedMessages: 0,
    });
    this.socket = socket;
    socket.onopen = (): void => {
      this.keepAlive();
      listener.open();
    };
    socket.onmessage = ({ data }: MessageEvent<string>): void => {
      this.heard = true;
      if (data !== 'pong') listener.message(JSON.parse(data));
    };
    socket.onclose = ({ code }: { code: number }): void => {
      this.cancelTimer?.();
      if (code === CLOSE_FOR_GOOD) this.close();
      listener.drop();
    };
    // Where a browser refuses even to try, there is an error and no close.
    socket.onerror = (): void => listener.drop();

    const { signal } = this.life;
    addEventListener('online', () => this.endPause?.(), { signal });
    host.signal.addEventListener('abort', () => this.close(), { signal });
    if (host.signal.aborted) this.close();
  }

  get connected(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  /** For good. An element that comes back to the page needs a new socket. */
  get closed(): boolean {
    return this.life.signal.aborted;
  }

  /** While there is no connection, the message is dropped. */
  send(message: Outgoing): void {
    if (this.connected) this.socket.send(JSON.stringify(message));
  }

  /** The listener hears nothing more. */
  close(): void {
    const { socket } = this;
    this.life.abort();
    this.cancelTimer?.();
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = null;
    socket.close();
  }

  /** Longer after each failure, and uneven, as a deploy drops everyone at the same instant. */
  private pause(): Promise<void> {
    const failures = this.socket.retryCount;
    const ms = failures && Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 1.5 ** (failures - 1));
    return new Promise((resolve) => {
      this.endPause = resolve;
      this.after(ms * (0.5 + Math.random() / 2), resolve);
    });
  }

  private keepAlive(): void {
    this.heard = true;
    const check = (): void => {
      if (this.heard) {
        this.heard = false;
        this.socket.send('ping');
        this.after(PING_MS, check);
      } else this.socket.reconnect();
    };
    this.after(PING_MS, check);
  }

  private after(ms: number, task: () => void): void {
    this.cancelTimer?.();
    if (!this.closed) this.cancelTimer = this.host.later(ms, task);
  }
}
