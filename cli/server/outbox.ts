// A solve is stored before it is sent, and stays until the server has answered it.
import type { Score } from '../../shared/client/index.ts';
import { deliverSolve, isFinalRefusal, type UnsentSolve } from '../../shared/client/submission.ts';
import { Failure } from '../failure.ts';
import type { Account } from './account.ts';

/** The solve was taken as a finish. To a script, it is the refusal of a closed puzzle. */
export class Unranked extends Failure {
  constructor() {
    super({
      code: 'puzzle_closed',
      detail: 'The solve came too late, so it is not ranked. It keeps your streak.',
    });
  }
}

/** Sends one of the stored solves. It stays stored if it may yet be accepted. */
export async function send(account: Account, solve: UnsentSolve): Promise<Score> {
  const forget = (): void =>
    account.updateUnfinished((saved) => {
      saved.unsent = saved.unsent.filter(
        ({ puzzleId, moves }) => puzzleId !== solve.puzzleId || moves !== solve.moves,
      );
    });
  try {
    const { score } = await account.asPlayer((client) => deliverSolve(client, solve));
    forget();
    if (!score) throw new Unranked();
    return score;
  } catch (error) {
    if (isFinalRefusal(error)) forget();
    throw error;
  }
}
