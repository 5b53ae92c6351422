// The types that the tags' attributes and events use. The build copies this file into the published typings,
// so it imports nothing.

export type Difficulty = 'easy' | 'normal' | 'hard';

interface Board {
  width: number;
  height: number;
  /** In row order, with 0 for the blank. */
  tiles: readonly number[];
}

export interface DailyStart {
  puzzleId: string;
  difficulty: Difficulty;
}

export interface PracticeStart {
  board: Board;
}

export interface PracticeDeal {
  /** The attributes, or the parameters of `/practice`, that give this board. */
  attributes: Record<string, string>;
}

export interface TabChange {
  tab: 'daily' | 'fastest' | 'weekly' | 'monthly' | 'all-time';
}

export interface RaceStart {
  /** The room's code. */
  room: string;
  round: number;
  board: Board;
}

export interface RoomChange {
  /** The code of the room that the player entered, or null when they left. */
  room: string | null;
}

export interface TeamGameChange {
  /** The id of the team game that the player opened, or null when they went back to the lists. */
  game: string | null;
}

interface Solve {
  /** Where the blank went, as the letters U, D, L and R. */
  moves: string;
  moveCount: number;
  /** By the device's clock. */
  timeMs: number;
}

export interface DailySolve extends DailyStart, Solve {
  /** The coach helped, so it will not be ranked. */
  assisted?: true;
}

export interface PracticeSolve extends PracticeStart, Solve {
  assisted: boolean;
}

export interface RaceSolve extends RaceStart, Solve {}

/** The server's answer to a daily solve. */
export interface Score {
  puzzleId: string;
  moveCount: number;
  timeMs: number | null;
  untimedReason: 'not_started' | 'too_fast' | 'retry' | null;
  points: number;
  /** The length of the puzzle's shortest solution, or null until it is known. */
  optimal: number | null;
  best: { moveCount: number; points: number };
  rank: number | null;
  total: number;
  league?: { id: string; membership: 'member' | 'removed' | 'none'; rank: number | null; total: number };
}

export interface TokenRequest {
  /** `missing`: a visitor plays unranked for want of a host token. `expired`: the server wants a new one. */
  reason: 'missing' | 'expired';
}

/** The `detail` of each event, whichever tag fires it. */
export interface PublicEvents {
  'slideboard-start': DailyStart | PracticeStart | RaceStart;
  'slideboard-solve': DailySolve | PracticeSolve | RaceSolve;
  'slideboard-score': Score;
  'slideboard-token': TokenRequest;
  'slideboard-deal': PracticeDeal;
  'slideboard-tab': TabChange;
  'slideboard-room': RoomChange;
  'slideboard-game': TeamGameChange;
}
