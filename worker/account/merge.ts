// Folds one player into another: one batch begins it, and steps then move what is left until nothing is.
import { type SQL, sql } from 'drizzle-orm';
import type { PlayerToMerge } from '../../shared/contract/players.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, type Query, statement } from '../db/statement.ts';
import type { MergeIds, MergeRequest, PlayerData } from '../feature.ts';
import {
  advanceMerge,
  assertActive,
  currentIdOf,
  endMerge,
  identify,
  lostPowers,
  mergeStatements,
  ownerOfToken,
  type PlayerRow,
  playerById,
  recordMerge,
  retire,
  type SignedIn,
  selectMergeInto,
  selectOldestMerge,
  statusOf,
} from '../players/index.ts';
import type { Services } from '../services.ts';

/** A request leaves these of its queries for retries. */
const SPARE_IN_A_REQUEST = 2;
/** The hourly job leaves these for the other features' upkeep, which runs beside it. */
const SPARE_IN_UPKEEP = 12;

/** How a request to merge stands. */
interface Verdict {
  hasBegun: number;
  fromStatus: PlayerRow['status'] | null;
  intoStatus: PlayerRow['status'] | null;
  hasPowers: number | null;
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
  const firstObstacle = (p: Params<MergeIds>): SQL => {
    const cases = obstacles.map(({ when, reason }) => sql`when ${when(p.from, p.into)} then ${reason}`);
    return sql`case ${sql.join(cases, sql` `)} end`;
  };
  const verdict = statement(
    (p: Params<MergeRequest>) => sql<Verdict>`
      select ${currentIdOf(p.from)} = ${p.into} as hasBegun,
        ${statusOf(p.from)} as fromStatus, ${statusOf(p.into)} as intoStatus,
        ${ownerOfToken(p.fromToken)} = ${p.from} and ${ownerOfToken(p.intoToken)} = ${p.into} as hasPowers,
        ${firstObstacle(p)} as obstacle`,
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

/** Runs as many steps as the invocation can afford, leaving `spare` queries. Returns true if the merge is over. */
async function advance({ db }: Services, plan: MergePlan, ids: MergeIds, spare: number): Promise<boolean> {
  const step = plan.step(ids);
  while (db.queriesLeft > step.length + spare) {
    const [[underWay]] = await db.write(step, [advanceMerge(ids)]);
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
    return !unfinished || advance(services, plan, unfinished, SPARE_IN_A_REQUEST);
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
  return advance(services, plan, ids, SPARE_IN_A_REQUEST);
}

/** For an export, which would lack what has not moved yet. Each try takes the merge further, so repeating it succeeds. */
export async function assertNoMergeInto(services: Services, plan: MergePlan, into: string): Promise<void> {
  const unfinished = await services.db.first(selectMergeInto({ into }));
  if (!unfinished) return;
  await advance(services, plan, unfinished, SPARE_IN_A_REQUEST);
  throw new Refusal('unavailable', 'Another player is being merged into this one. Ask again in a moment.', {
    retryAfter: 1,
  });
}

/** Goes on with the oldest merge that its caller abandoned. */
export async function resumeMerge(services: Services, plan: MergePlan): Promise<void> {
  const ids = await services.db.first(selectOldestMerge({}));
  if (!ids) return;
  const heir = await services.db.first(playerById({ id: ids.into }));
  // The Worker of 1.0.0 deletes a player without knowing of their merge.
  await (heir ? advance(services, plan, ids, SPARE_IN_UPKEEP) : retire(services, ids.into));
}
