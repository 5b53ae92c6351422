import type { PageQuery } from '../../contract/fields.ts';
import type { PastRaces, Race, Room, RoomRequest } from '../../contract/races.ts';
import { type Connection, path, request } from '../connection.ts';
import { create } from '../creation.ts';

export const createRoom = (to: Connection, body: RoomRequest = {}): Promise<Room> =>
  create(to, '/rooms', body);

export const getRoom = (to: Connection, code: string): Promise<Room> =>
  request(to, 'GET', path`/rooms/${code}`);

export const getRace = (to: Connection, id: string): Promise<Race> =>
  request(to, 'GET', path`/rooms/races/${id}`);

export const getRaces = (to: Connection, player: string, query?: Partial<PageQuery>): Promise<PastRaces> =>
  request(to, 'GET', '/rooms/races', { query: { player, ...query } });
