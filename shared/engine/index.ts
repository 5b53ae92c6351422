export { type Board, checkBoard, isSolvable, isSolved, type Size } from './board.ts';
export type { Difficulty } from './difficulty.ts';
export { Game, type GameState, type SavedGame } from './game.ts';
export { Move } from './move.ts';
export { type MoveInput, makeMoves, type Notation, parseMoves, type Step } from './notation.ts';
export { Puzzle } from './puzzle.ts';
export { type Replay, replay, verify } from './replay.ts';
export type { Fault, Result } from './result.ts';
export { type ScrambleOptions, scramble } from './scramble.ts';
