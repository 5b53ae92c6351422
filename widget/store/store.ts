import { createPlayer, getToday } from '../../shared/client/calls/daily.ts';
import type { Connection } from '../../shared/client/connection.ts';
import { ApiError } from '../../shared/client/error.ts';
import type { Session } from '../../shared/contract/players.ts';
import type { Score } from '../../shared/contract/scores.ts';
import type { Today } from '../../shared/contract/today.ts';
import {
  clearSignedOut,
  loadPlayer,
  loadSignedOutName,
  markSignedOut,
  type StoredPlayer,
  savePlayer,
} from './credential.ts';
import { removeFinishedPlays } from './plays.ts';
import { type Place, resultOf, withPlace, withPlayer } from './snapshot.ts';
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
    return Date.now() + this.today.clockOffset;
  }

  /** One of the server's instants, on the device's clock. */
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

  /** After the player has deleted their data. */
  forgetEverything(): void {
    for (const key of this.storage.keys('')) this.storage.remove(key);
    this.lastWrite = undefined;
    this.hasReplacedPlayer = false;
    this.refresh();
  }

  applyName(name: string): void {
    this.updatePlayer({ name });
    this.today.applyWrite((snapshot) => withPlayer(snapshot, { name }));
    this.broadcastWrite();
  }

  applyRecoveryCode(recoveryCode: string): void {
    this.updatePlayer({ recoveryCode, codeSaved: false });
    this.today.applyWrite((snapshot) => withPlayer(snapshot, { recoveryFingerprint: undefined }));
    this.broadcastWrite();
  }

  applyScore(score: Score): void {
    this.today.applyScore(score);
    this.broadcastWrite();
  }

  /** Takes the player's place from a ranking that has just been read, so that a result and a table never disagree. */
  applyPlace(place: Place): void {
    const { snapshot } = this.today;
    const result = snapshot && resultOf(snapshot, place.puzzleId);
    if (result) this.today.update((before) => withPlace(before, place));
    // Only `GET /today` can say why a rank has come or gone.
    if (result && !place.league && !result.rank !== !place.rank) this.refresh();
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
  private broadcastWrite(): void {
    this.lastWrite = Math.random();
    this.revision++;
    this.storage.set('last-write', { id: this.lastWrite });
  }

  private watchPage(): void {
    this.watching = new AbortController();
    const { signal } = this.watching;
    const refreshIfShown = (): void => {
      if (!document.hidden) this.refresh();
    };
    const followStorage = (): void => {
      const { id } = this.storage.get<{ id: number }>('last-write');
      this.today.readStored();
      if (id !== this.lastWrite) refreshIfShown();
      this.lastWrite = id;
      this.notify();
    };
    addEventListener('storage', followStorage, { signal });
    addEventListener('online', refreshIfShown, { signal });
    document.addEventListener('visibilitychange', refreshIfShown, { signal });
    followStorage();
    this.refresh();
  }

  protected notify(): void {
    for (const subscriber of this.subscribers) subscriber();
  }
}
