import type { Usage } from '../../../shared/contract/admin.ts';

type Counts = Usage['counts'];

interface Cost {
  requests: number;
  rowsRead: number;
  rowsWritten: number;
  bytes: number;
  /** What is left of `bytes` after thinning. */
  bytesKept: number;
  /** The rows that thinning it writes, index entries included. */
  thinningWrites: number;
}

export const FREE_PLAN = {
  requests: 100_000,
  rowsRead: 5_000_000,
  rowsWritten: 100_000,
  databaseBytes: 500_000_000,
};

/**
 * What each thing costs when it is done through the widget, with the page's loading, the preflights and the
 * result screen. Rows written are upper bounds, which a test holds against the real ones. Rows read are
 * typical of a day that fills the free plan. See docs/benchmarks.md.
 */
export const COSTS: Record<keyof Counts, Cost> = {
  newPlayers: { requests: 2, rowsRead: 11, rowsWritten: 6, bytes: 700, bytesKept: 500, thinningWrites: 4 },
  starts: { requests: 4, rowsRead: 7, rowsWritten: 1, bytes: 50, bytesKept: 0, thinningWrites: 1 },
  solves: { requests: 3, rowsRead: 450, rowsWritten: 28, bytes: 750, bytesKept: 65, thinningWrites: 8 },
  improvements: { requests: 8, rowsRead: 500, rowsWritten: 26, bytes: 470, bytesKept: 0, thinningWrites: 2 },
  leagueSolves: {
    requests: 0,
    rowsRead: 200,
    rowsWritten: 29,
    bytes: 500,
    bytesKept: 120,
    thinningWrites: 6,
  },
};

export function totalCost(counts: Counts, resource: keyof Cost): number {
  return Object.entries(COSTS).reduce(
    (sum, [name, cost]) => sum + cost[resource] * counts[name as keyof Counts],
    0,
  );
}

export function estimate(counts: Counts, databaseBytes: number): Usage['freePlan'] {
  const share = (resource: 'requests' | 'rowsRead' | 'rowsWritten'): Usage['freePlan']['requests'] => ({
    used: totalCost(counts, resource),
    limit: FREE_PLAN[resource],
  });
  return {
    requests: share('requests'),
    rowsRead: share('rowsRead'),
    rowsWritten: share('rowsWritten'),
    databaseBytes: { used: databaseBytes, limit: FREE_PLAN.databaseBytes },
  };
}
