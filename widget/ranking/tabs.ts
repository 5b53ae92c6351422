import type { Period, RankingQuery } from '../../shared/contract/rankings.ts';

/** The rankings that a player can choose, by the key of their label. */
export const TABS = {
  daily: { period: 'daily', by: 'moves', measure: 'moves' },
  fastest: { period: 'daily', by: 'time', measure: 'time' },
  weekly: { period: 'weekly', by: undefined, measure: 'points' },
  monthly: { period: 'monthly', by: undefined, measure: 'points' },
  allTime: { period: 'all-time', by: undefined, measure: 'points' },
  rating: { period: 'rating', by: undefined, measure: 'rating' },
} as const satisfies Record<string, { period: Period; by: RankingQuery['by']; measure: string }>;

export type Tab = keyof typeof TABS;
