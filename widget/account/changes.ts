// What the store learns from a change to the account. It is apart, so that the first script does without it.
import { withPlayer } from '../store/snapshot.ts';
import { Store } from '../store/store.ts';

export function applyName(store: Store, name: string): void {
  store.updatePlayer({ name });
  store.today.applyWrite((snapshot) => withPlayer(snapshot, { name }));
  store.broadcastWrite();
}

export function applyRecoveryCode(store: Store, recoveryCode: string): void {
  store.updatePlayer({ recoveryCode, codeSaved: false });
  store.today.applyWrite((snapshot) => withPlayer(snapshot, { recoveryFingerprint: undefined }));
  store.broadcastWrite();
}

/** After the player has signed out or deleted their data. The waiting solves of a host's readers are not theirs. */
export function forgetEverything(store: Store): void {
  const main = Store.for(store.api);
  for (const key of main.storage.keys('')) if (!/:reader:.*:solve:/.test(key)) main.storage.remove(key);
  for (const each of new Set([main, store])) each.restart();
}
