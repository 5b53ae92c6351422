export type { GamePage, TeamGame } from '../contract/games.ts';
export type { League } from '../contract/leagues.ts';
export type { NewPlayer, Player, Session } from '../contract/players.ts';
export type { DailyPuzzle, PracticePuzzle } from '../contract/puzzles.ts';
export type { Room } from '../contract/races.ts';
export type {
  Entry as RankingEntry,
  Page as RankingPage,
  Period,
  RankingQuery,
} from '../contract/rankings.ts';
export type { Score } from '../contract/scores.ts';
export type { Today } from '../contract/today.ts';
export { type Client, createClient } from './client.ts';
export type { Connection } from './connection.ts';
export type { CsvFile } from './csv.ts';
export { ApiError } from './error.ts';
