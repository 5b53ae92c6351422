// The guest who played on this device before a sign-in, until the player has said what becomes of their solves.
// It is in storage, so the question outlasts a reload.
import type { Store, StoredPlayer } from '../store/store.ts';

const KEY = 'waiting-guest';

export function keepWaitingGuest({ storage }: Store, guest: StoredPlayer, playerId: string): void {
  storage.root.set(KEY, { ...guest, playerId });
}

export function dropWaitingGuest({ storage }: Store): void {
  storage.root.remove(KEY);
}

/** Only the player who was asked may answer. */
export function waitingGuest({ storage, player }: Store): StoredPlayer | undefined {
  const { id, name, token, playerId, ...rest } = storage.root.get<StoredPlayer & { playerId: string }>(KEY);
  const isWhole = typeof id === 'string' && typeof name === 'string' && typeof token === 'string';
  return isWhole && player && player.id === playerId ? { ...rest, id, name, token } : undefined;
}
