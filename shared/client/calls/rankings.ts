import type { Page, Period, RankingQuery } from '../../contract/rankings.ts';
import type {
  PlayerStats,
  PlayerStatsQuery,
  PuzzleStats,
  PuzzleStatsQuery,
} from '../../contract/statistics.ts';
import { type Connection, path, request } from '../connection.ts';
import { readNames } from '../names.ts';

export const getRanking = (to: Connection, period: Period, query?: RankingQuery): Promise<Page> =>
  query?.among === 'friends' || query?.sub
    ? request(to, 'GET', path`/rankings/${period}`, { query, signed: true })
    : readNames(to, path`/rankings/${period}`, query);

export const getPlayerStats = (
  to: Connection,
  id: string,
  query?: Partial<PlayerStatsQuery>,
): Promise<PlayerStats> => readNames(to, path`/players/${id}`, query);

export const getPuzzleStats = (to: Connection, id: string, query?: PuzzleStatsQuery): Promise<PuzzleStats> =>
  request(to, 'GET', path`/puzzles/${id}/stats`, { query });
