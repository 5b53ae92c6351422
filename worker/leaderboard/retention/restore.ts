// Release 1.1 kept one result for each play of a thinned day, and dropped its weekly and monthly entries.
// This packs those results as scores with no moves, and gives the entries back.

import type { SQL } from 'drizzle-orm';
import { gt, sql } from 'drizzle-orm';
import { UNTIMED_REASONS } from '../../../shared/contract/scores.ts';
import { existsIn, flag, insertSelect, select } from '../../platform/db/sql.ts';
import type { None, Params, Query, Value } from '../../platform/db/statement.ts';
import { build, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { putResults } from '../rankings/writes.ts';
import { countedResults } from '../scores/credit.ts';
import { history, packedScores } from '../scores/tables.ts';
import { Allowance } from './allowance.ts';
import { PACKED_UNTIL, RANKED_FROM } from './progress.ts';

/** For each result: its own row, its packed one with an index entry, and a share of the entries. */
const ROWS_FOR_A_RESULT = 8;
const MAX_RESULTS_IN_A_STEP = 2000;

/** Makes the queries, for one batch, that restore the players whom `players` lists. They cost nothing for anyone else. */
export function restoring<Args extends { [Name in keyof Args]: Value }>(
  players: (params: Params<Args>) => SQL,
): (args: Args) => Query[] {
  const isTheirs = (p: Params<Args>): SQL => sql`${history.playerId} in (${players(p)})`;
  const credit = putResults((p: Params<Args>) =>
    countedResults({ players: sql`select ${history.playerId} from ${history} where ${isTheirs(p)}` }),
  );
  const pack = statement((p: Params<Args>) => {
    const { number, playerId, moveCount, points, timeMs, pointsSince: createdAt } = history;
    const untimedReason = sql`iif(${timeMs} is null, ${UNTIMED_REASONS.indexOf('not_started')}, null)`;
    return insertSelect(
      packedScores,
      { number, playerId, position: 0, moveCount, points, timeMs, untimedReason, hidden: 0, createdAt },
      sql`from ${history} where ${isTheirs(p)}`,
    );
  });
  const remove = statement((p: Params<Args>) => build.delete(history).where(isTheirs(p)));
  return (args) => [...credit(args), pack(args), remove(args)];
}

const IS_ANY_LEFT = gt(history.playerId, '');

const restoreNext = restoring(
  (p: Params<{ limit: number }>) =>
    sql`select ${history.playerId} from ${history} where ${IS_ANY_LEFT} limit ${p.limit}`,
);

const selectState = statement((_: Params<None>) =>
  select({
    rankedFrom: RANKED_FROM,
    packedUntil: PACKED_UNTIL,
    isRestoring: flag(existsIn(history, IS_ANY_LEFT)),
  }),
);

export async function isRestoring({ db }: Services): Promise<boolean> {
  return !!(await db.first(selectState({})))?.isRestoring;
}

/** Restores some more players, if the allowance has room. Gives whether it had. */
export async function restoreSome({ db }: Services, allowance: Allowance): Promise<boolean> {
  const limit = Math.min(Math.floor(allowance.left / ROWS_FOR_A_RESULT), MAX_RESULTS_IN_A_STEP);
  if (limit > 0) await allowance.spendOn(() => db.batch(restoreNext({ limit })));
  return limit > 0;
}

/** The first date that is not thinned. It refuses while the rankings of `date` still lack players who are to be restored. */
export async function readRankedFrom(services: Services, date: string): Promise<string> {
  const {
    rankedFrom = '',
    packedUntil = '',
    ...state
  } = (await services.db.first(selectState({}))) ?? { isRestoring: false };
  if (!state.isRestoring || date > packedUntil) return rankedFrom;
  await restoreSome(services, await Allowance.open(services));
  if (!(await isRestoring(services))) return rankedFrom;
  throw new Refusal(
    'unavailable',
    'The rankings of this day are being restored after an upgrade. Try again later.',
    {
      retryAfter: 3600,
    },
  );
}
