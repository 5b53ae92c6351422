import { ApiError, type Client, createClient, type NewPlayer } from '../../shared/client/index.ts';
import { Failure } from '../failure.ts';
import type { Reader } from './reader.ts';
import { Store, type Unfinished } from './store.ts';

const bare = (code: string): string => code.replace(/[^a-z\d]/gi, '').toUpperCase();

/** This terminal's player on one server, or else the reader of a host token. */
export class Account {
  readonly client: Client;
  readonly store: Store;
  /** A run keeps to its player, even if another terminal signs in as someone else meanwhile. */
  private own: NewPlayer | undefined;

  constructor(
    api: string,
    readonly reader?: Reader,
  ) {
    this.client = createClient({ api });
    this.store = new Store(api, reader?.key);
  }

  get player(): NewPlayer | undefined {
    this.own ??= this.store.read().player;
    return this.own;
  }

  /** Changes the saved games and waiting solves of this run's player. */
  updateUnfinished(change: (unfinished: Unfinished) => void): void {
    this.store.update((saved) => {
      const former = saved.formerPlayers.find(({ id }) => id === this.own?.id);
      if (former) former.unfinished ??= { games: {}, unsent: [] };
      change(former?.unfinished ?? saved);
    });
  }

  async signUp(name?: string): Promise<NewPlayer> {
    // A folder that cannot be written shows now, before the server has made a player whom nobody keeps.
    this.store.update(() => undefined);
    return this.become(await this.client.createPlayer(name));
  }

  async signIn(code: string): Promise<NewPlayer> {
    return this.become({ ...(await this.client.signIn(code)), recoveryCode: code.trim() });
  }

  hasCode(code: string): boolean {
    return bare(this.player?.recoveryCode ?? '') === bare(code);
  }

  async rename(wanted: string): Promise<void> {
    if (!this.player) await this.signUp(wanted);
    else {
      const { name } = await this.asPlayer((client) => client.renameMe(wanted));
      this.store.update((saved) => Object.assign(saved.player ?? {}, { name }));
      this.own &&= { ...this.own, name };
    }
  }

  /** Makes a signed call, as a new player if there is none yet. */
  async asPlayer<Reply>(call: (client: Client) => Promise<Reply>): Promise<Reply> {
    this.client.token = (this.reader ?? this.player ?? (await this.signUp())).token;
    return call(this.client).catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.status !== 401) throw error;
      throw new Failure({
        code: error.code,
        detail: this.reader
          ? `${error.message} It came from SLIDEBOARD_HOST_TOKEN.`
          : 'This terminal was signed out, or its player deleted. Run daily with "--code -" or --new-player.',
      });
    });
  }

  /** A former player's games and waiting solves are put aside until they sign in again. */
  private become({ id, name, token, recoveryCode }: NewPlayer): NewPlayer {
    const player = { id, name, token, recoveryCode };
    this.store.update((saved) => {
      const { player: former, games, unsent } = saved;
      const { unfinished } = saved.formerPlayers.find((other) => other.id === id) ?? {};
      saved.formerPlayers = saved.formerPlayers.filter((other) => other.id !== id);
      if (former && former.id !== id) {
        saved.formerPlayers.push({
          id: former.id,
          name: former.name,
          recoveryCode: former.recoveryCode,
          ...((unsent.length > 0 || Object.keys(games).length > 0) && { unfinished: { games, unsent } }),
        });
        Object.assign(saved, { games: {}, unsent: [] }, unfinished);
      }
      saved.player = player;
    });
    this.own = player;
    return player;
  }
}
