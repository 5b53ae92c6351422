import type { OwnSolve } from '../contract/scores.ts';
import { type Connection, path, request } from './connection.ts';

/** It is outside `calls`, since the public client has it as `getSolve` with no player. */
export const getOwnSolve = (to: Connection, id: string): Promise<OwnSolve> =>
  request(to, 'GET', path`/puzzles/${id}/scores/me`, { signed: true });
