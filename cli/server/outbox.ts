// A solve is stored before it is sent, and stays until the server has answered it.
import { ApiError, type Score } from '../../shared/client/index.ts';
import { isTemporary } from '../failure.ts';
import type { Account } from './account.ts';
import type { Solve } from './store.ts';

function submit(account: Account, { puzzleId, moves, league }: Solve): Promise<Score> {
  return account
    .asPlayer((client) => client.submitScore(puzzleId, { moves, league }))
    .catch((error: unknown) => {
      // A league that has gone must not cost the player their solve.
      if (league && error instanceof ApiError && error.status === 404)
        return submit(account, { puzzleId, moves });
      throw error;
    });
}

/** Whether the server has turned a request down for good. */
export function isRefusal(error: unknown): error is ApiError {
  return error instanceof ApiError && !isTemporary(error);
}

/** Sends one of the stored solves. It stays stored if it may yet be accepted. */
export async function send(account: Account, solve: Solve): Promise<Score> {
  const forget = (): void =>
    account.store.update((saved) => {
      saved.unsent = saved.unsent.filter(
        ({ puzzleId, moves }) => puzzleId !== solve.puzzleId || moves !== solve.moves,
      );
    });
  try {
    const score = await submit(account, solve);
    forget();
    return score;
  } catch (error) {
    if (isRefusal(error)) forget();
    throw error;
  }
}
