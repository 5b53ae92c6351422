import type { Usage } from '../../shared/contract/admin.ts';

type Counts = Usage['counts'];
type Cost = Record<'requests' | 'rowsRead' | 'rowsWritten', number>;

const FREE_PLAN = {
  requests: 100_000,
  rowsRead: 5_000_000,
  rowsWritten: 100_000,
  databaseBytes: 500_000_000,
};

/**
 * What each thing costs when it is done through the widget, with the page's loading, the preflights and the
 * result screen. Rows written are upper bounds, which a test holds against the real ones. Rows read are
 * typical of a day that fills the free plan, for a player with a hundred scores. See docs/benchmarks.md.
 */
export const COSTS: Record<keyof Counts, Cost> = {
  newPlayers: { requests: 2, rowsRead: 8, rowsWritten: 6 },
  starts: { requests: 4, rowsRead: 5, rowsWritten: 1 },
  solves: { requests: 3, rowsRead: 800, rowsWritten: 28 },
  improvements: { requests: 8, rowsRead: 800, rowsWritten: 26 },
  leagueSolves: { requests: 0, rowsRead: 200, rowsWritten: 29 },
};

export function estimate(counts: Counts, databaseBytes: number): Usage['freePlan'] {
  const share = (resource: keyof Cost): Usage['freePlan']['requests'] => ({
    used: Object.entries(COSTS).reduce(
      (sum, [name, cost]) => sum + cost[resource] * counts[name as keyof Counts],
      0,
    ),
    limit: FREE_PLAN[resource],
  });
  return {
    requests: share('requests'),
    rowsRead: share('rowsRead'),
    rowsWritten: share('rowsWritten'),
    databaseBytes: { used: databaseBytes, limit: FREE_PLAN.databaseBytes },
  };
}
