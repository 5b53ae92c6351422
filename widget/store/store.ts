import { createPlayer, getToday } from '../../shared/client/calls/daily.ts';
import type { Connection } from '../../shared/client/connection.ts';
import { ApiError } from '../../shared/client/error.ts';
import type { PageConnection } from '../../shared/client/names.ts';
import type { Session } from '../../shared/contract/players.ts';
import type { Score } from '../../shared/contract/scores.ts';
import type { Today } from '../../shared/contract/today.ts';
import { clockWatchers, now, resumeClock, saveClock } from '../core/now.ts';
import { ownScopes, removeResults } from './plays.ts';
import type { Snapshot } from './snapshot.ts';
import { BrowserStorage } from './storage.ts';
import { TodayCache } from './today.ts';

export interface StoredPlayer extends Session {
  /** Known only on the device that made it. Another device may have replaced it since. */
  recoveryCode?: string | undefined;
  /** The player has said that they saved the code. */
  codeSaved?: boolean;
}

/** What a store needs of its edition. The code is in `widget/edition`, which only a page with an edition loads. */
export interface StoreEdition {
  readonly id: string;
  readonly storage: BrowserStorage;
  /** Only the host's readers are ranked. */
  readonly isVouched: boolean;
  onToday(answer: Today): void;
  /** Hears of a call that failed, and gives the error to throw. */
  onFailure(error: ApiError): ApiError;
}

const stores: Store[] = [];

/** The stores share the player and the storage, so a change in one may show in any. */
function notify(): void {
  for (const { subscribers } of stores) for (const subscriber of subscribers) subscriber();
}

/** The player and today, in the main puzzles or in one edition. Tags share it, and other tabs follow it. */
export class Store implements PageConnection {
  readonly acceptsGeneratedNames = true;
  readonly storage: BrowserStorage;
  readonly today: TodayCache;
  readonly subscribers = new Set<() => void>();
  /** Goes up whenever the server may have news: after a write in any tab, and on a return to this one. */
  revision = 0;
  /** A new player has taken the place of one who was signed out, which the page should say. */
  hasReplacedPlayer = false;
  /** The account window, from its opening until the lazy code that talks to it takes over. */
  accountWindow: Window | null = null;
  private watching: AbortController | undefined;
  private lastWrite: unknown;
  private signingUp: Promise<void> | undefined;

  /** The store of an API's main puzzles. */
  static for(api: string): Store {
    return stores.find((store) => store.api === api && !store.edition) ?? new Store(api);
  }

  /** With a `hostToken`, a host's reader plays, and any renewal is that reader's. Otherwise the browser's own player does. */
  constructor(
    readonly api: string,
    readonly edition?: StoreEdition,
    public hostToken?: string,
  ) {
    const origin = /^\w+:\/\/[^/]+/.exec(api)?.[0] ?? api;
    this.storage = edition?.storage ?? new BrowserStorage(`slideboard:${origin}:`, notify);
    this.today = new TodayCache(
      this.storage,
      (league) => this.requestToday(league),
      () => this.player?.id,
      notify,
    );
    this.storage.onPlayerReplaced = (): void => {
      for (const store of this.allOfApi) store.restart();
    };
    if (!edition) resumeClock(this.storage.get('clock'));
    stores.push(this);
  }

  /** This store, and the others of its API. */
  get allOfApi(): Store[] {
    return stores.filter(({ api }) => api === this.api);
  }

  /** False for a host's reader, and for a visitor to an edition that ranks only those. */
  get usesOwnPlayer(): boolean {
    return !this.hostToken && !this.edition?.isVouched;
  }

  /** A reader is whoever the server last said that the host token stands for. */
  get player(): StoredPlayer | undefined {
    const { storage, hostToken } = this;
    const player: Partial<StoredPlayer> = this.usesOwnPlayer
      ? storage.root.get('player')
      : { ...storage.get<Snapshot>('today').player, token: hostToken && 'host' };
    const { id, name, token } = player;
    const isWhole =
      typeof name === 'string' && [id, token].every((code) => typeof code === 'string' && /^\w+$/.test(code));
    return isWhole ? (player as StoredPlayer) : undefined;
  }

  get token(): string | undefined {
    return this.hostToken ?? this.player?.token;
  }

  /** The name of the player whose token stopped working here, until someone signs in or starts anew. */
  get signedOutName(): string | undefined {
    const { name } = this.storage.root.get<{ name: string }>('signed-out');
    return typeof name === 'string' && this.usesOwnPlayer && !this.player ? name : undefined;
  }

  /** Nobody plays here, and nobody was signed out. */
  get isNewcomer(): boolean {
    return !this.player && this.signedOutName === undefined;
  }

  /** The server's time. A device's clock can be days off. */
  now(): number {
    return now() + this.today.clockOffset;
  }

  /** One of the server's instants, on the widget's clock. */
  localTime(instant: string): number {
    return Date.parse(instant) - this.today.clockOffset;
  }

  /** Calls `subscriber` after any change. Gives the way to end that. */
  subscribe(subscriber: () => void): () => void {
    if (this.subscribers.size === 0) this.watchPage();
    this.subscribers.add(subscriber);
    return () => {
      this.subscribers.delete(subscriber);
      if (this.subscribers.size === 0) this.watching?.abort();
    };
  }

  /** Has this store's tags ask the server again. */
  refresh(): void {
    this.today.expire();
    this.revision++;
    notify();
  }

  /** After a write whose reply does not say what it changed, such as leaving a league. Other tabs refresh too. */
  refreshAllTabs(): void {
    this.today.expire();
    this.broadcastWrite();
  }

  /** Makes a call with the player's token, and learns from a refusal that they are signed out or banned. */
  async call<Rest extends unknown[], Reply>(
    route: (to: Connection, ...rest: Rest) => Promise<Reply>,
    ...rest: Rest
  ): Promise<Reply> {
    const { player, token, usesOwnPlayer } = this;
    try {
      return await route(this, ...rest);
    } catch (thrown) {
      const error = thrown as ApiError;
      // The host has renewed its token while the request was under way.
      if (this.hostToken && token !== this.token) return this.call(route, ...rest);
      if (error.status === 401 && usesOwnPlayer && player && token === this.token) this.signOut(player);
      if (error.code === 'banned' && !this.today.snapshot?.player?.banned) this.refresh();
      throw this.edition?.onFailure(error) ?? error;
    }
  }

  /** Makes a player of a newcomer. On a device that was signed out it refuses: only `startAnew` replaces a player. */
  async ensurePlayer(): Promise<void> {
    // A host token's first write makes its player.
    if (this.token) return;
    if (this.edition?.isVouched) throw new ApiError({ status: 403, code: 'not_vouched', detail: '' });
    if (this.signedOutName !== undefined)
      throw new ApiError({ status: 401, code: 'unauthorized', detail: 'This device is signed out.' });
    this.signingUp ??= this.signUp().finally(() => {
      this.signingUp = undefined;
    });
    await this.signingUp;
  }

  /** Gives up the player who was signed out, if there is one, so that `ensurePlayer` makes another. */
  startAnew(): void {
    if (this.signedOutName === undefined) return;
    this.hasReplacedPlayer = true;
    this.storage.root.remove('signed-out');
  }

  /** Begins again after storage has been emptied. */
  restart(): void {
    this.lastWrite = undefined;
    this.hasReplacedPlayer = false;
    this.refresh();
  }

  applyScore(score: Score): void {
    this.today.applyScore(score);
    this.broadcastWrite();
  }

  updatePlayer(changes: Partial<StoredPlayer>): void {
    const { player } = this;
    if (player && this.usesOwnPlayer) this.savePlayer({ ...player, ...changes });
  }

  private async requestToday(league: string | undefined): Promise<Today> {
    const { revision } = this;
    const answer = await this.call(getToday, { league, edition: this.edition?.id });
    this.edition?.onToday(answer);
    const name = answer.player?.name;
    if (name && revision === this.revision && name !== this.player?.name) this.updatePlayer({ name });
    return answer;
  }

  private async signUp(): Promise<void> {
    const player = await createPlayer(this);
    // Another tab may have signed up meanwhile. The first one stored stands.
    if (this.player) return;
    this.savePlayer(player);
    const newcomer = {
      id: player.id,
      name: player.name,
      banned: false,
      playOnly: false,
      hasPasskey: false,
      hasGeneratedName: true,
      setApart: false,
      rating: null,
      bests: {},
      leagues: [],
      friends: { total: 0, today: [], yesterday: [] },
      streak: 0,
      results: [],
      finishes: [],
      week: [],
      yesterday: [],
    };
    this.today.applyWrite((snapshot) => ({ ...snapshot, player: newcomer }));
    this.broadcastWrite();
  }

  savePlayer(player: StoredPlayer): void {
    const { root } = this.storage;
    root.begin();
    root.set('player', player);
    root.remove('signed-out');
  }

  /** Drops the token and the recovery code. The name stays, so that the player can be told even after a reload. */
  private signOut({ id, name }: StoredPlayer): void {
    const { root } = this.storage;
    root.set('signed-out', { id, name });
    root.remove('player');
    ownScopes(root).forEach(removeResults);
    this.hasReplacedPlayer = false;
    this.refreshAllTabs();
  }

  /** The page's other stores ask the server again. Other tabs do so when they see a new value in storage. */
  broadcastWrite(): void {
    const id = Math.random();
    for (const store of this.allOfApi) {
      store.lastWrite = id;
      store.revision++;
      if (store !== this) store.today.expire();
    }
    this.storage.root.set('last-write', { id });
  }

  private watchPage(): void {
    this.watching = new AbortController();
    const { signal } = this.watching;
    const { root } = this.storage;
    const refreshIfShown = (): void => {
      // The clock has to see the page hidden, to know a sleep from a jump.
      now();
      if (!document.hidden) this.refresh();
    };
    const followClock = (): void => {
      this.today.answeredAt = undefined;
      // A hidden tab may have taken a jump for a sleep, and must not tell the others so.
      if (!document.hidden && root.keys('clock')[0]) root.set('clock', saveClock());
      refreshIfShown();
    };
    clockWatchers.add(followClock);
    signal.onabort = (): boolean => clockWatchers.delete(followClock);
    const followStorage = (): void => {
      const { id } = root.get<{ id: number }>('last-write');
      this.today.readStored();
      if (id !== this.lastWrite) refreshIfShown();
      this.lastWrite = id;
      notify();
    };
    const followOtherTab = ({ key }: StorageEvent): void => {
      if (key?.endsWith(':clock')) resumeClock(root.get('clock'));
      else followStorage();
    };
    addEventListener('storage', followOtherTab, { signal });
    addEventListener('online', refreshIfShown, { signal });
    document.addEventListener('visibilitychange', refreshIfShown, { signal });
    followStorage();
    this.refresh();
  }
}
