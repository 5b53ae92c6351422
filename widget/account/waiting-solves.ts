// The solves that signing out would lose: this player's, in the main puzzles and in any edition.
import { finishPuzzle, submitScore } from '../../shared/client/calls/daily.ts';
import { deliverSolve, isFinalRefusal } from '../../shared/client/submission.ts';
import type { Solve } from '../store/plays.ts';
import { Store } from '../store/store.ts';

const KEY = /^(edition:[^:]+:player:)?solve:/;

export function findWaitingSolves({ api }: Store): string[] {
  return Store.for(api)
    .storage.keys('')
    .filter((key) => KEY.test(key));
}

/** Those that the server does not answer stay. */
export async function sendWaitingSolves(store: Store): Promise<void> {
  const { storage } = Store.for(store.api);
  const calls: Parameters<typeof deliverSolve>[0] = {
    submitScore: (id, body) => submitScore(store, id, body),
    finishPuzzle: (id, body) => finishPuzzle(store, id, body),
  };
  for (const key of findWaitingSolves(store)) {
    const isAnswered = await deliverSolve(calls, storage.get<Solve>(key) as Solve).then(
      () => true,
      isFinalRefusal,
    );
    if (isAnswered) storage.remove(key);
  }
}
