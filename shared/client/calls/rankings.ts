import type { Page, Period, RankingQuery } from '../../contract/rankings.ts';
import type {
  PlayerStats,
  PlayerStatsQuery,
  PuzzleStats,
  PuzzleStatsQuery,
} from '../../contract/statistics.ts';
import { type Connection, path, request } from '../connection.ts';

export const getRanking = (to: Connection, period: Period, query?: RankingQuery): Promise<Page> =>
  request(to, 'GET', path`/rankings/${period}`, { query });

export const getPlayerStats = (
  to: Connection,
  id: string,
  query?: Partial<PlayerStatsQuery>,
): Promise<PlayerStats> => request(to, 'GET', path`/players/${id}`, { query });

export const getPuzzleStats = (to: Connection, id: string, query?: PuzzleStatsQuery): Promise<PuzzleStats> =>
  request(to, 'GET', path`/puzzles/${id}/stats`, { query });
