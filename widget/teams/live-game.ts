import { getGame } from '../../shared/client/calls/games.ts';
import { type Connection, path } from '../../shared/client/connection.ts';
import type { GamePage } from '../../shared/contract/games.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Remote } from '../core/remote.ts';
import { Socket } from '../core/socket.ts';
import { Poll } from './poll.ts';
import { asReader } from './ways.ts';

/** "Last seen" and "vanished" change with time alone, which the socket does not report. */
const STALE_MS = 300_000;
/** Without a socket, or after an error, it asks this often. */
const POLL_MS = 10_000;

/** One game as the server last showed it to this reader, kept up to date. */
export class LiveGame {
  readonly remote: Remote<GamePage>;
  private readonly poll: Poll;
  private socket: Socket<unknown, never> | undefined;
  private dropped = false;
  /** Counts the news of a change. An answer to a request that was sent before one may be out of date. */
  private changes = 0;
  /** When the game should be read again, even if there is no news. */
  private staleAt = 0;

  constructor(
    private readonly host: SlideboardElement,
    readonly id: string,
  ) {
    this.remote = new Remote(host);
    this.poll = new Poll(host, POLL_MS, () => {
      if (this.troubled || Date.now() >= this.staleAt) this.reload();
    });
  }

  /** The game was deleted, never was, or team games are switched off. */
  get gone(): boolean {
    return this.remote.error?.status === 404;
  }

  /** What is shown may be out of date. */
  get troubled(): boolean {
    return this.dropped || !!this.remote.error;
  }

  /** Call it while rendering. */
  follow(): GamePage | undefined {
    const { host, remote } = this;
    const game = remote.get(host.server.player?.id ?? '', () => this.read());
    if (this.gone) this.close();
    if (this.gone || !game) return undefined;
    this.poll.keepGoing();
    if (!this.socket || this.socket.closed) this.connect();
    return game;
  }

  /** Makes a call that changes the game, as this device's player, and shows its answer. */
  async change<Rest extends unknown[]>(
    call: (to: Connection, id: string, ...rest: Rest) => Promise<GamePage>,
    ...rest: Rest
  ): Promise<void> {
    const { server } = this.host;
    const before = ++this.changes;
    try {
      this.remote.value = await server.asPlayer(() => call(server, this.id, ...rest));
    } catch (error) {
      // A refusal often means that the game has moved on.
      this.reload();
      throw error;
    }
    if (this.changes++ !== before) this.reload();
  }

  close(): void {
    this.socket?.close();
    this.poll.stop();
  }

  /** A hidden tab does not look, or its player would count as present. */
  private readonly reload = (): void => {
    this.changes++;
    this.staleAt = 0;
    if (!document.hidden) this.remote.retry();
  };

  private async read(): Promise<GamePage> {
    const { server } = this.host;
    const before = this.changes;
    const game = await asReader(server, () => getGame(server, this.id));
    if (this.changes !== before) return this.read();
    this.staleAt = Date.now() + STALE_MS;
    return game;
  }

  private connect(): void {
    const hear = (): void => {
      this.dropped = false;
      this.reload();
    };
    this.socket = new Socket(this.host, path`/games/${this.id}/socket`, {
      open: hear,
      message: hear,
      drop: (): void => {
        this.dropped = true;
        this.host.refresh();
      },
    });
  }
}
