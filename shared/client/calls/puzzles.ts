import type { Draw, DrawQuery, Entrants } from '../../contract/contests.ts';
import type { Edition } from '../../contract/editions.ts';
import type {
  DailyPuzzle,
  DailyQuery,
  PracticePuzzle,
  PracticeQuery,
  Time,
  Verified,
} from '../../contract/puzzles.ts';
import type { Solve } from '../../contract/scores.ts';
import type { Archive, ArchiveQuery } from '../../contract/statistics.ts';
import type { Board } from '../../engine/board.ts';
import type { MoveInput, Notation } from '../../engine/notation.ts';
import { type Connection, path, request } from '../connection.ts';
import { readNames } from '../names.ts';
import { getOwnSolve } from '../own-solve.ts';

export const getDailyPuzzle = (to: Connection, query?: DailyQuery): Promise<DailyPuzzle> =>
  request(to, 'GET', '/puzzles/daily', { query });

export const getTime = (to: Connection): Promise<Time> => request(to, 'GET', '/time');

export const getPuzzle = (to: Connection, id: string): Promise<DailyPuzzle> =>
  request(to, 'GET', path`/puzzles/${id}`);

export const getPracticePuzzle = (to: Connection, query?: PracticeQuery): Promise<PracticePuzzle> =>
  request(to, 'GET', '/puzzles/practice', { query });

export const verifyMoves = (
  to: Connection,
  { width, height, tiles }: Board,
  moves: MoveInput,
  notation?: Notation,
): Promise<Verified> =>
  request(to, 'POST', '/verify', { body: { board: { width, height, tiles }, moves, notation } });

export const getArchive = (to: Connection, query?: ArchiveQuery): Promise<Archive> =>
  readNames(to, '/puzzles', query);

export const getSolve = (to: Connection, id: string, playerId: string = 'me'): Promise<Solve> =>
  playerId === 'me' ? getOwnSolve(to, id) : readNames(to, path`/puzzles/${id}/scores/${playerId}`);

export const getEdition = (to: Connection, id: string): Promise<Edition> =>
  request(to, 'GET', path`/editions/${id}`);

export const getDraw = (to: Connection, id: string, query?: DrawQuery): Promise<Draw> =>
  readNames(to, path`/puzzles/${id}/draw`, query);

export const getEntrants = (to: Connection, id: string): Promise<Entrants> =>
  request(to, 'GET', path`/puzzles/${id}/entrants`);
