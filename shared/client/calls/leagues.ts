import type { EditionQuery } from '../../contract/fields.ts';
import type { League, Members, MembersQuery, MyLeagues } from '../../contract/leagues.ts';
import type { LeagueCsvQuery, Period } from '../../contract/rankings.ts';
import { type Connection, path, request } from '../connection.ts';
import { create } from '../creation.ts';
import { type CsvFile, requestCsv } from '../csv.ts';

export const createLeague = (to: Connection, name: string): Promise<League> =>
  create(to, '/leagues', { name });

export const getLeague = (to: Connection, id: string): Promise<League> =>
  request(to, 'GET', path`/leagues/${id}`);

export const getMyLeagues = (to: Connection): Promise<MyLeagues> =>
  request(to, 'GET', '/players/me/leagues', { signed: true });

export const renameLeague = (to: Connection, id: string, name: string): Promise<League> =>
  request(to, 'PATCH', path`/leagues/${id}`, { signed: true, body: { name } });

export const joinLeague = (to: Connection, id: string, query?: EditionQuery): Promise<void> =>
  request(to, 'PUT', path`/leagues/${id}/members/me`, { signed: true, query });

export const leaveLeague = (to: Connection, id: string): Promise<void> =>
  request(to, 'DELETE', path`/leagues/${id}/members/me`, { signed: true });

export const getMembers = (to: Connection, id: string, query?: MembersQuery): Promise<Members> =>
  request(to, 'GET', path`/leagues/${id}/members`, { signed: true, query });

export const removeMember = (to: Connection, id: string, playerId: string): Promise<void> =>
  request(to, 'DELETE', path`/leagues/${id}/members/${playerId}`, { signed: true });

export const readmitMember = (to: Connection, id: string, playerId: string): Promise<void> =>
  request(to, 'PUT', path`/leagues/${id}/members/${playerId}`, { signed: true });

/** The whole file, however many parts it has. */
export const exportLeagueRanking = (
  to: Connection,
  id: string,
  period: Period,
  query?: Omit<LeagueCsvQuery, 'cursor'>,
): Promise<CsvFile> => requestCsv(to, path`/leagues/${id}/rankings/${period}/csv`, { query });
