// Folds one player into another: one batch begins it, and steps then move what is left until nothing is.

import { eq, type SQL, sql } from 'drizzle-orm';
import type { PlayerToMerge } from '../../../shared/contract/players.ts';
import { flag, select } from '../../platform/db/sql.ts';
import { type Params, type Query, statement } from '../../platform/db/statement.ts';
import type { MergeIds, MergeRequest, PlayerData } from '../../platform/feature.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { assertActive, identify } from '../identity/auth.ts';
import {
  currentIdOf,
  endMerge,
  mergeStatements,
  recordMerge,
  selectMergeInto,
  selectOldestMerge,
} from '../identity/merge.ts';
import type { PlayerRow } from '../identity/queries.ts';
import { statusOf } from '../identity/queries.ts';
import { lostPowers } from '../identity/rules.ts';
import type { SignedIn } from '../identity/sessions.ts';
import { ownerOfToken } from '../identity/sessions.ts';

/** Few, since D1 runs one query at a time, and other players are waiting. */
const STEPS_IN_A_REQUEST = 1;
const STEPS_TO_CATCH_UP = 4;

/** How a request to merge stands. */
interface Verdict {
  hasBegun: boolean;
  fromStatus: PlayerRow['status'] | null;
  intoStatus: PlayerRow['status'] | null;
  hasPowers: boolean;
  /** The reason of the first obstacle. */
  obstacle: string | null;
}

/** The queries of a merge, across all features. */
export interface MergePlan {
  parts: PlayerData[];
  verdict(request: MergeRequest): Query<Verdict>;
  begin(request: MergeRequest & { now: number }): Query[];
  step(ids: MergeIds): Query[];
}

/** Call this at start-up, as it writes SQL. */
export function planMerges(parts: PlayerData[]): MergePlan {
  const obstacles = parts.flatMap(({ merge }) => merge.obstacles ?? []);
  const firstObstacle = (p: Params<MergeIds>): SQL<string | null> => {
    const cases = obstacles.map(({ when, reason }) => sql`when ${when(p.from, p.into)} then ${reason}`);
    return sql`case ${sql.join(cases, sql` `)} end`;
  };
  const verdict = statement((p: Params<MergeRequest>) =>
    select({
      hasBegun: flag(eq(currentIdOf(p.from), p.into)),
      fromStatus: statusOf(p.from),
      intoStatus: statusOf(p.into),
      hasPowers: flag(
        sql`${ownerOfToken(p.fromToken)} = ${p.from} and ${ownerOfToken(p.intoToken)} = ${p.into}`,
      ),
      obstacle: firstObstacle(p),
    }),
  );
  const record = statement((p: Params<MergeRequest & { now: number }>) =>
    recordMerge(p, sql`${firstObstacle(p)} is null`),
  );
  // The player's own row is the one that goes last.
  const lists = parts.flatMap(({ exports: { player: _, ...others } }) => Object.values(others));
  const endIfEmpty = mergeStatements((merge) => {
    const leftovers = lists.map((list) => list.hasRowOf(merge.from));
    return endMerge(merge, sql`not (${sql.join(leftovers, sql` or `)})`);
  });
  return {
    parts,
    verdict,
    begin: (request) => [record(request), ...parts.flatMap(({ merge }) => merge.begin?.(request) ?? [])],
    step: (ids) => [...parts.flatMap(({ merge }) => merge.step?.(ids) ?? []), ...endIfEmpty(ids)],
  };
}

/** Not a 401, which would tell the caller that they are signed out themselves. */
function unknownOtherToken(): Refusal {
  return new Refusal('not_found', 'The token in the body is unknown. Its player was signed out or deleted.');
}

function assertAllowed(verdict: Verdict | undefined): void {
  if (verdict?.hasBegun) return;
  assertActive(verdict && { status: verdict.intoStatus });
  if (verdict?.fromStatus === 'banned')
    throw new Refusal('conflict', 'The operator has banned the other player, so they cannot be merged.');
  if (verdict?.fromStatus !== 'active') throw unknownOtherToken();
  if (!verdict.hasPowers) throw lostPowers();
  if (verdict.obstacle) throw new Refusal('conflict', verdict.obstacle);
}

async function begin(services: Services, plan: MergePlan, request: MergeRequest): Promise<void> {
  const { db, runtime } = services;
  for (const { merge } of plan.parts) {
    const reason = await merge.findLiveObstacle?.(services, request.from);
    if (reason) throw new Refusal('conflict', reason);
  }
  const [[verdict]] = await db.write(plan.begin({ ...request, now: runtime.now() }), [plan.verdict(request)]);
  assertAllowed(verdict);
}

/** Runs up to `steps` steps. Returns true if the merge is over. */
async function advance({ db }: Services, plan: MergePlan, ids: MergeIds, steps: number): Promise<boolean> {
  for (let taken = 0; taken < steps; taken++) {
    const [[underWay]] = await db.write(plan.step(ids), [selectMergeInto(ids)]);
    if (!underWay) return true;
  }
  return false;
}

/** Folds the player of `token` into the caller. Returns false while there is more to move. */
export async function mergePlayer(
  services: Services,
  plan: MergePlan,
  caller: SignedIn,
  { token, site }: PlayerToMerge,
): Promise<boolean> {
  const other = await identify(services, token);
  if (!other) throw unknownOtherToken();
  if (other.id === caller.id) {
    const unfinished = await services.db.first(selectMergeInto({ into: caller.id }));
    return !unfinished || advance(services, plan, unfinished, STEPS_IN_A_REQUEST);
  }
  if (other.playOnly) {
    throw new Refusal('forbidden', 'The token in the body can only play, so it cannot give its player away.');
  }
  const ids = { from: other.id, into: caller.id };
  await begin(services, plan, {
    ...ids,
    fromToken: other.tokenHash,
    intoToken: caller.tokenHash,
    site: site ?? null,
  });
  return advance(services, plan, ids, STEPS_IN_A_REQUEST);
}

/** For an export, which would lack what has not moved yet. Each try takes the merge further, so repeating it succeeds. */
export async function assertNoMergeInto(services: Services, plan: MergePlan, into: string): Promise<void> {
  const unfinished = await services.db.first(selectMergeInto({ into }));
  if (!unfinished) return;
  await advance(services, plan, unfinished, STEPS_TO_CATCH_UP);
  throw new Refusal('unavailable', 'Another player is being merged into this one. Ask again in a moment.', {
    retryAfter: 1,
  });
}

/** Goes on with the oldest merge that its caller abandoned. */
export async function resumeMerge(services: Services, plan: MergePlan): Promise<void> {
  const ids = await services.db.first(selectOldestMerge({}));
  if (ids) await advance(services, plan, ids, STEPS_TO_CATCH_UP);
}
