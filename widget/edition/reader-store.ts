import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Snapshot } from '../store/snapshot.ts';
import type { Store } from '../store/store.ts';
import { ScopedStorage } from './storage.ts';
import { EditionStore } from './store.ts';

const KEY_LENGTH = 32;
/** The device knows the server's time only to within a request's journey. */
const CLOCK_MARGIN_MS = 1000;

/** What the token says. Only the server can tell whether that is true. Throws if it is no JWT. */
function readClaims(token: string): { iss: string; sub: string | number; exp: number } {
  const payload = atob((token.split('.')[1] ?? '').replaceAll('-', '+').replaceAll('_', '/'));
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (letter) => letter.charCodeAt(0))));
}

function claimedReader(token: string): string {
  try {
    const { iss, sub } = readClaims(token);
    return JSON.stringify([iss.trim().toLowerCase(), sub.toString()]);
  } catch {
    return token;
  }
}

/** The same for every token of one reader. It is part of stored keys, so keep its form. */
export function readerKeyOf(token: string): string {
  return bytesToHex(sha256(utf8ToBytes(claimedReader(token)))).slice(0, KEY_LENGTH);
}

/** It holds no credential. The player is whoever the server last said that the reader is. */
class ReaderStorage extends ScopedStorage {
  override get<Fields>(key: string): Partial<Fields> {
    if (key !== 'player') return super.get(key);
    const { id, name } = super.get<Snapshot>('today').player ?? {};
    return Object({ id, name, token: 'host' });
  }
}

/** An edition for one reader, for whom the host vouches. It never holds the token of another. */
export class ReaderStore extends EditionStore {
  private hostToken = '';

  constructor(main: Store, edition: string, readerKey: string) {
    super(main, edition, new ReaderStorage(main.storage, `edition:${edition}:reader:${readerKey}:`));
  }

  /** A header can hold only these characters. Without a dot, it would be read as a player's own token. */
  override get token(): string {
    return /^[\w=+/-]*\.[\w.=+/-]*$/.test(this.hostToken) ? this.hostToken : 'not.readable';
  }

  get tokenNeed(): 'expired' | undefined {
    return this.fault?.kind === 'hostExpired' ? 'expired' : undefined;
  }

  /** When the server will refuse the token as expired, on the device's clock. */
  get refusedFrom(): number | undefined {
    try {
      return readClaims(this.hostToken).exp * 1000 + CLOCK_MARGIN_MS - this.today.clockOffset;
    } catch {
      return undefined;
    }
  }

  renew(token: string): void {
    if (token === this.hostToken) return;
    this.hostToken = token;
    this.retry();
  }

  /** The token's first write makes the player. */
  override async ensurePlayer(): Promise<void> {}

  /** The host names the player. */
  override updatePlayer(): void {}

  /** A token that is refused is the host's to replace. The reader's games stay. */
  protected override signOut(): void {}
}
