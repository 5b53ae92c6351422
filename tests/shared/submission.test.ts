import { expect, test } from 'vitest';
import { ApiError } from '../../shared/client/error.ts';
import { isFinalRefusal, submitSolve } from '../../shared/client/submission.ts';

const refusal = (status) => new ApiError({ status, code: 'any', detail: '' });

test.each([
  [400, ['club', undefined], true],
  [404, ['club', undefined], true],
  [401, ['club'], false],
  [403, ['club'], true],
  [409, ['club'], true],
  [422, ['club'], true],
  [429, ['club'], false],
  [503, ['club'], false],
  [0, ['club'], false],
])(
  'after status %i, the leagues tried are %j, and it is %s that the solve may be forgotten',
  async (status, leagues, isFinal) => {
    const tried = [];
    const submit = async (_, { league }) => {
      tried.push(league);
      throw refusal(status);
    };
    const error = await submitSolve(submit, { puzzleId: 'p', moves: 'RR', league: 'club' }).catch(
      (thrown) => thrown,
    );
    expect([tried, isFinalRefusal(error)]).toEqual([leagues, isFinal]);
  },
);
