import ReconnectingWebSocket from 'partysocket/ws';
import { CLOSE_FOR_GOOD } from '../../shared/contract/socket.ts';

/** A dead connection can look open for minutes. One that is silent from one ping to the next is replaced. */
const PING_MS = 8000;
const CONNECT_MS = 10_000;
const FIRST_PAUSE_MS = 500;
const MAX_PAUSE_MS = 8000;

interface SocketListener<Incoming> {
  /** After every connection, the first too. Nothing is queued between them, so say again what matters. */
  onOpen(): void;
  onMessage(message: Incoming): void;
  /** A connection was lost or refused. Unless the socket `isClosed`, another is on its way. */
  onDrop(): void;
}

/** JSON messages over a WebSocket that reconnects until it is closed. */
export class Socket<Incoming, Outgoing> {
  private readonly lifetime = new AbortController();
  private readonly socket: ReconnectingWebSocket;
  private hasHeard = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private endPause: (() => void) | undefined;

  /** `route` is under `/api/v1`. */
  constructor(api: string, route: string, listener: SocketListener<Incoming>) {
    const url = `${api.replace(/^http/, 'ws')}/api/v1${route}`;
    // The library's own pause between tries cannot be cancelled, so ours is taken while it asks for the address.
    const socket = new ReconnectingWebSocket(() => this.pause().then(() => url), null, {
      minReconnectionDelay: 0,
      connectionTimeout: CONNECT_MS,
      maxEnqueuedMessages: 0,
    });
    this.socket = socket;
    socket.onopen = (): void => {
      listener.onOpen();
      this.keepAlive();
    };
    socket.onmessage = ({ data }: MessageEvent<string>): void => {
      this.hasHeard = true;
      if (data !== 'pong') listener.onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }: { code: number }): void => {
      clearTimeout(this.timer);
      if (code === CLOSE_FOR_GOOD) this.close();
      listener.onDrop();
    };
    // Where a browser refuses even to try, there is an error and no close.
    socket.onerror = (): void => listener.onDrop();
    addEventListener('online', () => this.endPause?.(), { signal: this.lifetime.signal });
  }

  /** For good: it will not connect again. */
  get isClosed(): boolean {
    return this.lifetime.signal.aborted;
  }

  /** While there is no connection, the message is dropped. */
  send(message: Outgoing): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** Shows the server that this client is there. */
  ping(): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send('ping');
  }

  /** The listener hears nothing more. */
  close(): void {
    const { socket } = this;
    this.lifetime.abort();
    clearTimeout(this.timer);
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = null;
    socket.close();
  }

  /** Longer after each failure, and uneven, as a deploy drops everyone at the same instant. */
  private pause(): Promise<void> {
    const failures = this.socket.retryCount;
    const ms = failures && Math.min(MAX_PAUSE_MS, FIRST_PAUSE_MS * 1.5 ** (failures - 1));
    return new Promise((resolve) => {
      this.endPause = resolve;
      this.schedule(ms * (0.5 + Math.random() / 2), resolve);
    });
  }

  /** It pings at once, as a room notices the loss only of a client that has pinged. */
  private keepAlive(): void {
    this.hasHeard = true;
    const check = (): void => {
      if (this.hasHeard) {
        this.hasHeard = false;
        this.ping();
        this.schedule(PING_MS, check);
      } else this.socket.reconnect();
    };
    check();
  }

  private schedule(ms: number, task: () => void): void {
    clearTimeout(this.timer);
    if (!this.isClosed) this.timer = setTimeout(task, ms);
  }
}
