import type { NewPlayer } from '../../contract/players.ts';
import type { Finish, FinishRequest, Score, ScoreRequest, Start, StartQuery } from '../../contract/scores.ts';
import type { Today, TodayQuery } from '../../contract/today.ts';
import { type Connection, path, request } from '../connection.ts';
import { create } from '../creation.ts';

export const getToday = (to: Connection, query?: TodayQuery): Promise<Today> =>
  request(to, 'GET', '/today', { signed: true, query });

export const createPlayer = (to: Connection, name?: string): Promise<NewPlayer> =>
  create(to, '/players', { name });

export const startPuzzle = (to: Connection, id: string, query?: StartQuery): Promise<Start> =>
  request(to, 'POST', path`/puzzles/${id}/start`, { signed: true, query });

export const submitScore = (to: Connection, id: string, body: ScoreRequest): Promise<Score> =>
  request(to, 'POST', path`/puzzles/${id}/scores`, { signed: true, body });

export const finishPuzzle = (to: Connection, id: string, body: FinishRequest): Promise<Finish> =>
  request(to, 'POST', path`/puzzles/${id}/finishes`, { signed: true, body });
