import type { Session } from '../../shared/contract/players.ts';
import { ownScopes, removeResults } from '../store/plays.ts';
import type { BrowserStorage } from '../store/storage.ts';
import type { Store } from '../store/store.ts';

function moveSolves(scope: BrowserStorage, from: string, to: string): void {
  for (const key of scope.keys(`${from}solve:`)) {
    scope.set(to + key.slice(from.length), scope.get(key));
    scope.remove(key);
  }
}

/** The unsent solves that were put aside for this player wait to be sent again, as whoever plays here now. */
export function bringBackSolves({ storage }: Store, playerId: string): void {
  for (const scope of ownScopes(storage)) moveSolves(scope, `aside:${playerId}:`, '');
}

/**
 * Makes a session this browser's. What it kept of another player's results goes, and their unsent solves are put
 * aside, unless a merge has made the two one: then the token is the same.
 */
export function takeSession(store: Store, session: Session): void {
  const before = session.id === store.player?.id ? store.player : undefined;
  const former = store.player ?? store.storage.root.get<Session>('signed-out');
  const isOther = former.id && former.id !== session.id && former.token !== session.token;
  for (const scope of before ? [] : ownScopes(store.storage)) {
    if (isOther) moveSolves(scope, '', `aside:${former.id}:`);
    removeResults(scope);
  }
  bringBackSolves(store, session.id);
  store.hasReplacedPlayer = false;
  store.savePlayer({ ...before, ...session });
  store.refreshAllTabs();
}
