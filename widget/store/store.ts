import { createPlayer, getToday } from '../../shared/client/calls/daily.ts';
import type { Connection } from '../../shared/client/connection.ts';
import { ApiError } from '../../shared/client/error.ts';
import type { Session } from '../../shared/contract/players.ts';
import type { Score } from '../../shared/contract/scores.ts';
import type { Today } from '../../shared/contract/today.ts';
import { clockWatchers, now, resumeClock, saveClock } from '../core/now.ts';
import {
  clearSignedOut,
  loadPlayer,
  loadSignedOutName,
  markSignedOut,
  type StoredPlayer,
  savePlayer,
} from './credential.ts';
import { removeFinishedPlays } from './plays.ts';
import { BrowserStorage } from './storage.ts';
import { TodayCache } from './today.ts';

const stores = new Map<string, Store>();

/** The player and today, as one API knows them. Every tag on a page shares it, and other tabs follow it. */
export class Store implements Connection {
  readonly storage: BrowserStorage;
  readonly today: TodayCache;
  /** The edition's id. The main puzzles have none. */
  declare readonly edition?: string;
  /** Goes up whenever the server may have news: after a write in any tab, and on a return to this one. */
  revision = 0;
  /** A new player has taken the place of one who was signed out, which the page should say. */
  hasReplacedPlayer = false;
  /** The account window, from its opening until the lazy code that talks to it takes over. */
  accountWindow: Window | null = null;
  private readonly subscribers = new Set<() => void>();
  private watching: AbortController | undefined;
  private lastWrite: unknown;
  private signingUp: Promise<void> | undefined;

  static for(api: string): Store {
    const store = stores.get(api) ?? new Store(api);
    stores.set(api, store);
    return store;
  }

  protected constructor(
    readonly api: string,
    storage?: BrowserStorage,
  ) {
    const notify = (): void => this.notify();
    this.storage = storage ?? new BrowserStorage(/^\w+:\/\/[^/]+/.exec(api)?.[0] ?? api, notify);
    this.today = new TodayCache(this.storage, (league) => this.requestToday(league), notify);
    if (!storage) resumeClock(this.storage.get('clock'));
  }

  get player(): StoredPlayer | undefined {
    return loadPlayer(this.storage);
  }

  get token(): string | undefined {
    return this.player?.token;
  }

  /** The name of the player whose token stopped working here, until someone signs in or starts anew. */
  get signedOutName(): string | undefined {
    return loadSignedOutName(this.storage);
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

  /** Has everything on this page ask the server again. */
  refresh(): void {
    this.today.expire();
    this.revision++;
    this.notify();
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
    const { player } = this;
    try {
      return await route(this, ...rest);
    } catch (error) {
      const { status, code } = error as ApiError;
      if (status === 401 && player && player.token === this.token) this.signOut(player);
      if (code === 'banned' && !this.today.snapshot?.player?.banned) this.refresh();
      throw error;
    }
  }

  /** Makes a player of a newcomer. On a device that was signed out it refuses: only `startAnew` replaces a player. */
  async ensurePlayer(): Promise<void> {
    if (this.player) return;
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
    clearSignedOut(this.storage);
  }

  signIn(session: Session): void {
    const before = session.id === this.player?.id ? this.player : undefined;
    if (!before) removeFinishedPlays(this.storage);
    this.hasReplacedPlayer = false;
    savePlayer(this.storage, { ...before, ...session });
    this.refreshAllTabs();
  }

  /** Once its storage has been emptied. */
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
    if (player) savePlayer(this.storage, { ...player, ...changes });
  }

  protected askToday(league: string | undefined): Promise<Today> {
    return this.call(getToday, { league });
  }

  private async requestToday(league: string | undefined): Promise<Today> {
    const { revision } = this;
    const answer = await this.askToday(league);
    const name = answer.player?.name;
    if (name && revision === this.revision && name !== this.player?.name) this.updatePlayer({ name });
    return answer;
  }

  private async signUp(): Promise<void> {
    const player = await createPlayer(this);
    // Another tab may have signed up meanwhile. The first one stored stands.
    if (this.player) return;
    savePlayer(this.storage, player);
    const newcomer = {
      id: player.id,
      name: player.name,
      banned: false,
      playOnly: false,
      hasPasskey: false,
      streak: 0,
      results: [],
      finishes: [],
      week: [],
      yesterday: [],
    };
    this.today.applyWrite((snapshot) => ({ ...snapshot, player: newcomer }));
    this.broadcastWrite();
  }

  protected signOut(player: StoredPlayer): void {
    markSignedOut(this.storage, player);
    removeFinishedPlays(this.storage);
    this.storage.remove('today');
    this.hasReplacedPlayer = false;
    this.refreshAllTabs();
  }

  /** Other tabs hear of a write through storage. The value only has to differ from the one before. */
  broadcastWrite(): void {
    this.lastWrite = Math.random();
    this.revision++;
    this.storage.set('last-write', { id: this.lastWrite });
  }

  private watchPage(): void {
    this.watching = new AbortController();
    const { signal } = this.watching;
    const refreshIfShown = (): void => {
      // The clock has to see the page hidden, to know a sleep from a jump.
      now();
      if (!document.hidden) this.refresh();
    };
    const followClock = (): void => {
      this.today.answeredAt = undefined;
      // A hidden tab may have taken a jump for a sleep, and must not tell the others so.
      if (!document.hidden && this.storage.keys('clock')[0]) this.storage.set('clock', saveClock());
      refreshIfShown();
    };
    clockWatchers.add(followClock);
    signal.onabort = (): boolean => clockWatchers.delete(followClock);
    const followStorage = (): void => {
      const { id } = this.storage.get<{ id: number }>('last-write');
      this.today.readStored();
      if (id !== this.lastWrite) refreshIfShown();
      this.lastWrite = id;
      this.notify();
    };
    const followOtherTab = ({ key }: StorageEvent): void => {
      if (key?.endsWith(':clock')) resumeClock(this.storage.get('clock'));
      else followStorage();
    };
    addEventListener('storage', followOtherTab, { signal });
    addEventListener('online', refreshIfShown, { signal });
    document.addEventListener('visibilitychange', refreshIfShown, { signal });
    followStorage();
    this.refresh();
  }

  protected notify(): void {
    for (const subscriber of this.subscribers) subscriber();
  }
}
