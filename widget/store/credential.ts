// Who plays in this browser, as far as storage says.
import type { Session } from '../../shared/contract/players.ts';
import type { BrowserStorage } from './storage.ts';

export interface StoredPlayer extends Session {
  /** Known only on the device that made it. Another device may have replaced it since. */
  recoveryCode?: string | undefined;
  /** The player has said that they saved the code. */
  codeSaved?: boolean;
}

export function loadPlayer(storage: BrowserStorage): StoredPlayer | undefined {
  const player = storage.get<StoredPlayer>('player');
  const { id, name, token } = player;
  const isWhole =
    typeof name === 'string' && [id, token].every((code) => typeof code === 'string' && /^\w+$/.test(code));
  return isWhole ? (player as StoredPlayer) : undefined;
}

export function savePlayer(storage: BrowserStorage, player: StoredPlayer): void {
  storage.begin();
  storage.set('player', player);
  clearSignedOut(storage);
}

/** Drops the token and the recovery code. The name stays, so that the player can be told even after a reload. */
export function markSignedOut(storage: BrowserStorage, { name }: StoredPlayer): void {
  storage.set('signed-out', { name });
  storage.remove('player');
}

export function loadSignedOutName(storage: BrowserStorage): string | undefined {
  const { name } = storage.get<{ name: string }>('signed-out');
  return typeof name === 'string' && !loadPlayer(storage) ? name : undefined;
}

export function clearSignedOut(storage: BrowserStorage): void {
  storage.remove('signed-out');
}
