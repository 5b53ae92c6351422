export type { NewPlayer, Player, Session } from '../contract/players.ts';
export type { DailyPuzzle, PracticePuzzle } from '../contract/puzzles.ts';
export type { Entry, Page, Period, RankingQuery } from '../contract/rankings.ts';
export type { Score } from '../contract/scores.ts';
export { type Client, createClient } from './client.ts';
export type { Connection } from './connection.ts';
export { ApiError } from './error.ts';
