import { getGame } from '../../shared/client/calls/games.ts';
import type { Connection } from '../../shared/client/connection.ts';
import { path } from '../../shared/client/connection.ts';
import type { GamePage } from '../../shared/contract/games.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Remote } from '../core/remote.ts';
import { Socket } from '../core/socket.ts';
import { Poll } from './poll.ts';
import { asReader } from './ways.ts';

/** "Last seen" and "vanished" change with time alone, which the socket does not report. */
const LONGEST_PAUSE_MS = 300_000;
const RETRY_MS = 5000;

/** One game as the server last showed it to this reader, kept up to date. */
export class LiveGame {
  readonly remote: Remote<GamePage>;
  private readonly poll: Poll;
  private socket: Socket<unknown, never> | undefined;
  private dropped = false;
  /** Counts the news of a change. An answer to a request that was sent before one may be out of date. */
  private changes = 0;
  private cancelRetry: (() => void) | undefined;

  constructor(
    private readonly host: SlideboardElement,
    readonly id: string,
  ) {
    this.remote = new Remote(host);
    const halfTurnMs = (): number => (this.remote.value?.settings.turnSeconds ?? 0) * 500;
    this.poll = new Poll(host, this.reload, () => Math.min(halfTurnMs(), LONGEST_PAUSE_MS) || RETRY_MS);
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
    if (remote.error) {
      this.cancelRetry ??= host.later(RETRY_MS, () => {
        this.cancelRetry = undefined;
        this.reload();
        host.refresh();
      });
    }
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
    this.cancelRetry?.();
  }

  /** A hidden tab does not look, or its player would count as present. */
  private readonly reload = (): void => {
    this.changes++;
    if (!document.hidden) this.remote.retry();
  };

  private async read(): Promise<GamePage> {
    const { server } = this.host;
    const before = this.changes;
    const game = await asReader(server, () => getGame(server, this.id));
    return this.changes === before ? game : this.read();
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
