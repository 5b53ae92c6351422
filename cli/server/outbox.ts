// A solve is stored before it is sent, and stays until the server has answered it.
import type { Score } from '../../shared/client/index.ts';
import { isFinalRefusal, submitSolve, type UnsentSolve } from '../../shared/client/submission.ts';
import type { Account } from './account.ts';

/** Sends one of the stored solves. It stays stored if it may yet be accepted. */
export async function send(account: Account, solve: UnsentSolve): Promise<Score> {
  const forget = (): void =>
    account.store.update((saved) => {
      saved.unsent = saved.unsent.filter(
        ({ puzzleId, moves }) => puzzleId !== solve.puzzleId || moves !== solve.moves,
      );
    });
  try {
    const score = await account.asPlayer((client) => submitSolve(client.submitScore, solve));
    forget();
    return score;
  } catch (error) {
    if (isFinalRefusal(error)) forget();
    throw error;
  }
}
