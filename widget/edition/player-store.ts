import type { Connection } from '../../shared/client/connection.ts';
import { ApiError } from '../../shared/client/error.ts';
import type { Edition } from '../../shared/contract/editions.ts';
import type { Today } from '../../shared/contract/today.ts';
import type { StoredPlayer } from '../store/credential.ts';
import { removeFinishedPlays } from '../store/plays.ts';
import type { Store } from '../store/store.ts';
import { ScopedStorage } from './storage.ts';
import { EditionStore } from './store.ts';

const CREDENTIAL_KEYS = ['player', 'signed-out'];

/** The credential is that of the main puzzles. An edition that ranks only its host's readers does without it. */
class PlayerStorage extends ScopedStorage {
  /** True while the credential is being written through this storage, and not through another. */
  isWritingCredential = false;

  get isVouched(): boolean {
    return super.get<Edition>('about').players === 'vouched';
  }

  override get<Fields>(key: string): Partial<Fields> {
    return CREDENTIAL_KEYS.includes(key) && this.isVouched ? {} : super.get(key);
  }

  override set(key: string, value: object): void {
    const before = this.isWritingCredential;
    this.isWritingCredential ||= key === 'player';
    super.set(key, value);
    this.isWritingCredential = before;
  }

  protected override wholeKey(key: string): string {
    return CREDENTIAL_KEYS.includes(key) || key === 'last-write' ? key : super.wholeKey(key);
  }
}

function notVouched(): ApiError {
  return new ApiError({ status: 403, code: 'not_vouched', detail: 'Only the host’s readers are ranked.' });
}

/** An edition without a host token: for the browser's own player, or for a visitor who is not ranked. */
export class PlayerStore extends EditionStore {
  declare readonly storage: PlayerStorage;
  private seen: { id: string | undefined; credential: string };

  constructor(main: Store, edition: string) {
    super(main, edition, new PlayerStorage(main.storage, `edition:${edition}:player:`));
    this.seen = this.readMain();
  }

  get tokenNeed(): 'missing' | undefined {
    return this.storage.isVouched ? 'missing' : undefined;
  }

  override async ensurePlayer(): Promise<void> {
    if (this.storage.isVouched) throw notVouched();
    await super.ensurePlayer();
  }

  override async call<Rest extends unknown[], Reply>(
    route: (to: Connection, ...rest: Rest) => Promise<Reply>,
    ...rest: Rest
  ): Promise<Reply> {
    try {
      return await super.call(route, ...rest);
    } catch (error) {
      if ((error as ApiError).reason !== 'not_vouched') throw error;
      // The editor has closed the edition to others since this page asked.
      this.refresh();
      throw notVouched();
    }
  }

  protected override signOut(player: StoredPlayer): void {
    const { main } = this;
    super.signOut(player);
    removeFinishedPlays(main.storage);
    main.storage.remove('today');
    main.refresh();
  }

  protected override async askToday(league: string | undefined): Promise<Today> {
    const answer = await super.askToday(league);
    return this.storage.isVouched ? { ...answer, player: null } : answer;
  }

  /** The player may change in any tag or tab, also while no tag of this edition is open. */
  protected override followMain(): void {
    const { storage, main, seen } = this;
    this.seen = this.readMain();
    const { id, credential } = this.seen;
    if (credential !== seen.credential) {
      const isOwnWrite = storage.isWritingCredential;
      if (isOwnWrite && seen.id && seen.id !== id) removeFinishedPlays(main.storage);
      (isOwnWrite ? main : this).refresh();
    }
    const owner = storage.get<{ id: string }>('owner').id;
    if (owner === id || storage.isVouched) return;
    if (id) storage.set('owner', { id });
    else storage.remove('owner');
    if (!owner) return;
    removeFinishedPlays(storage);
    storage.remove('today');
  }

  private readMain(): PlayerStore['seen'] {
    const { id, name, token } = this.main.player ?? {};
    return { id, credential: `${token} ${name}` };
  }
}
