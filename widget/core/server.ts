import { createPlayer, getTime } from '../../shared/client/calls/daily.ts';
import type { Connection } from '../../shared/client/connection.ts';
import type { ApiError } from '../../shared/client/error.ts';
import type { Session } from '../../shared/contract/players.ts';
import { Store } from './store.ts';

export interface StoredPlayer extends Session {
  /** Known only on the device that made it. */
  recoveryCode?: string | undefined;
  /** The player has said that they saved the code. */
  codeSaved?: boolean;
}

const servers = new Map<string, Server>();

/** One API as this browser knows it: its storage, its clock and who plays. All widgets on a page share it. */
export class Server implements Connection {
  readonly store: Store;
  /** The player's token stopped working, which they should be told. */
  signedOut = false;
  private clockOffset = 0;
  private signingUp: Promise<void> | undefined;

  static at(api: string): Server {
    const server = servers.get(api) ?? new Server(api);
    servers.set(api, server);
    return server;
  }

  private constructor(readonly api: string) {
    this.store = new Store(/^\w+:\/\/[^/]+/.exec(api)?.[0] ?? api);
  }

  get player(): StoredPlayer | undefined {
    const player = this.store.get<StoredPlayer>('player');
    const { id, name, token } = player;
    const whole =
      typeof name === 'string' && [id, token].every((code) => typeof code === 'string' && /^\w+$/.test(code));
    return whole ? (player as StoredPlayer) : undefined;
  }

  set player(player: StoredPlayer | undefined) {
    this.store.set('player', player);
  }

  get token(): string | undefined {
    return this.player?.token;
  }

  /** The server's time. A device's clock can be days off. */
  now(): number {
    return Date.now() + this.clockOffset;
  }

  async setClock(): Promise<void> {
    this.clockOffset = Date.parse((await getTime(this)).now) - Date.now() || 0;
  }

  /** Makes a call as this device's player, who is created first if there is none, or none any more. */
  async asPlayer<Reply>(call: () => Promise<Reply>): Promise<Reply> {
    await this.ensurePlayer();
    const { token } = this;
    try {
      return await call();
    } catch (error) {
      if ((error as ApiError).status !== 401) throw error;
      if (this.token === token) {
        this.signedOut = true;
        this.player = undefined;
      }
      await this.ensurePlayer();
      return call();
    }
  }

  private async ensurePlayer(): Promise<void> {
    if (this.player) return;
    this.signingUp ??= createPlayer(this)
      .then((player) => {
        // Another tab may have signed up meanwhile. The first one stored stands.
        this.player ??= player;
      })
      .finally(() => {
        this.signingUp = undefined;
      });
    await this.signingUp;
  }
}
