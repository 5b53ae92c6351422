import type { PageQuery } from '../../contract/fields.ts';
import type { PastRaces, Race, Room, RoomRequest } from '../../contract/races.ts';
import { type Connection, path, request } from '../connection.ts';

export const createRoom = (to: Connection, body: RoomRequest = {}): Promise<Room> =>
  request(to, 'POST', '/rooms', { signed: true, body });

export const getRoom = (to: Connection, code: string): Promise<Room> =>
  request(to, 'GET', path`/rooms/${code}`);

export const getRace = (to: Connection, id: string): Promise<Race> =>
  request(to, 'GET', path`/rooms/races/${id}`);

export const getRaces = (to: Connection, player: string, query?: Partial<PageQuery>): Promise<PastRaces> =>
  request(to, 'GET', '/rooms/races', { query: { player, ...query } });
