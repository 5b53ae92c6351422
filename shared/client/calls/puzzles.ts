import type { Draw, DrawQuery, Entrants } from '../../contract/contests.ts';
import type { Edition } from '../../contract/editions.ts';
import type { DailyPuzzle, PracticePuzzle, PracticeQuery, Verified } from '../../contract/puzzles.ts';
import type { Solve } from '../../contract/scores.ts';
import type { Archive, ArchiveQuery } from '../../contract/statistics.ts';
import type { Board } from '../../engine/board.ts';
import type { MoveInput, Notation } from '../../engine/notation.ts';
import { type Connection, path, request } from '../connection.ts';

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
  request(to, 'GET', '/puzzles', { query });

export const getSolve = (to: Connection, id: string, playerId: string = 'me'): Promise<Solve> =>
  request(to, 'GET', path`/puzzles/${id}/scores/${playerId}`, { signed: playerId === 'me' });

export const getEdition = (to: Connection, id: string): Promise<Edition> =>
  request(to, 'GET', path`/editions/${id}`);

export const getDraw = (to: Connection, id: string, query?: DrawQuery): Promise<Draw> =>
  request(to, 'GET', path`/puzzles/${id}/draw`, { query });

export const getEntrants = (to: Connection, id: string): Promise<Entrants> =>
  request(to, 'GET', path`/puzzles/${id}/entrants`);
