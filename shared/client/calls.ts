// One function for each route, so that a bundle carries only the calls that it makes.
import type { NewPlayer, Player, RecoveryCode, Session } from '../contract/players.ts';
import type {
  DailyPuzzle,
  DailyQuery,
  PracticePuzzle,
  PracticeQuery,
  Time,
  Verified,
} from '../contract/puzzles.ts';
import type { Page, Period, RankingQuery } from '../contract/rankings.ts';
import type { Score, ScoreRequest, Start } from '../contract/scores.ts';
import type { Board } from '../engine/board.ts';
import type { MoveInput, Notation } from '../engine/notation.ts';
import { type Connection, path, request } from './connection.ts';

export const getDailyPuzzle = (to: Connection, query?: DailyQuery): Promise<DailyPuzzle> =>
  request(to, 'GET', '/puzzles/daily', { query });

export const getPuzzle = (to: Connection, id: string): Promise<DailyPuzzle> =>
  request(to, 'GET', path`/puzzles/${id}`);

export const getPracticePuzzle = (to: Connection, query?: PracticeQuery): Promise<PracticePuzzle> =>
  request(to, 'GET', '/puzzles/practice', { query });

export const getTime = (to: Connection): Promise<Time> => request(to, 'GET', '/time');

export const verifyMoves = (
  to: Connection,
  { width, height, tiles }: Board,
  moves: MoveInput,
  notation?: Notation,
): Promise<Verified> =>
  request(to, 'POST', '/verify', { body: { board: { width, height, tiles }, moves, notation } });

export const createPlayer = (to: Connection, name?: string): Promise<NewPlayer> =>
  request(to, 'POST', '/players', { body: { name } });

export const signIn = (to: Connection, recoveryCode: string): Promise<Session> =>
  request(to, 'POST', '/sessions', { body: { recoveryCode } });

export const getMe = (to: Connection): Promise<Player> => request(to, 'GET', '/players/me', { signed: true });

export const renameMe = (to: Connection, name: string): Promise<Player> =>
  request(to, 'PATCH', '/players/me', { signed: true, body: { name } });

export const deleteMe = (to: Connection): Promise<void> =>
  request(to, 'DELETE', '/players/me', { signed: true });

export const signOutOthers = (to: Connection): Promise<void> =>
  request(to, 'DELETE', '/players/me/sessions', { signed: true });

export const replaceRecoveryCode = (to: Connection): Promise<RecoveryCode> =>
  request(to, 'POST', '/players/me/recovery-code', { signed: true });

export const startPuzzle = (to: Connection, id: string): Promise<Start> =>
  request(to, 'POST', path`/puzzles/${id}/start`, { signed: true });

export const submitScore = (to: Connection, id: string, body: ScoreRequest): Promise<Score> =>
  request(to, 'POST', path`/puzzles/${id}/scores`, { signed: true, body });

export const getRanking = (to: Connection, period: Period, query?: RankingQuery): Promise<Page> =>
  request(to, 'GET', path`/rankings/${period}`, { query });
