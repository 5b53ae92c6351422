// Types for Slideboard's tags, in the DOM and in React's JSX. It imports nothing, so one copy of it is enough.

type Difficulty = 'easy' | 'normal' | 'hard';

interface Board {
  width: number;
  height: number;
  /** In row order, with 0 for the blank. */
  tiles: readonly number[];
}

interface CommonOptions {
  /** The API's address. By default, the origin of the script. */
  api?: string;
  theme?: 'auto' | 'light' | 'dark';
  /** The site's own wording by key, as an object or as JSON. */
  strings?: Record<string, string> | string;
}

interface PictureOptions {
  /** The address of a picture to cut into tiles. */
  image?: string;
  /** Shows the numbers on the picture. */
  numbers?: boolean | string;
}

export interface DailyOptions extends CommonOptions, PictureOptions {
  difficulty?: Difficulty;
  /** A league's id. */
  league?: string;
  /** Hides deletion, the recovery code and league management. */
  restricted?: boolean | string;
  /** The link in a shared result. The attribute is `share-url`. */
  shareUrl?: string;
}

export interface RankingOptions extends CommonOptions {
  /** With none, tabs offer them all. */
  period?: 'daily' | 'weekly' | 'monthly' | 'all-time';
  by?: 'moves' | 'time';
  difficulty?: Difficulty;
  /** A day in the period, such as `2026-12-25`. */
  date?: string;
  league?: string;
  /** Rows on a page. */
  limit?: number | string;
}

export interface PracticeOptions extends CommonOptions, PictureOptions {
  /** `4`, or `4x3` for four columns and three rows. */
  size?: number | string;
  difficulty?: Difficulty | 'random';
  seed?: string;
  /** A board, or the moves that scramble one. */
  scramble?: string;
  /** A past daily puzzle's day. */
  date?: string;
  autostart?: boolean | string;
}

export interface ReplayOptions extends CommonOptions, PictureOptions {
  /** A puzzle's id, such as `2026-12-25-normal`. */
  puzzle?: string;
  /** A saved race's id. */
  race?: string;
  /** A player's id. By default, this device's player. */
  player?: string;
  board?: string;
  moves?: string;
  notation?: 'blank' | 'tile';
}

export interface RaceOptions extends CommonOptions, PictureOptions {
  /** A room's code. */
  room?: string;
  /** Shows `room` at once, with no seat and under no name. */
  watch?: boolean | string;
  /** For a new room: `4`, or `4x3` for four columns and three rows. */
  size?: number | string;
  difficulty?: Difficulty;
  /** The page that invitations lead to, with `?room=CODE`. Empty for this page. */
  invite?: string;
}

export interface TeamsOptions extends CommonOptions, PictureOptions {
  /** A game's id. */
  game?: string;
  /** The page that invitations lead to, with `?game=ID&invite=CODE`. Empty for this page. */
  invite?: string;
}

/** `theme` is read by CSS, so it is an attribute only. */
type Tag<Options> = HTMLElement & Omit<Options, 'theme'>;

export type SlideboardDaily = Tag<DailyOptions>;
export type SlideboardRanking = Tag<RankingOptions>;
export type SlideboardPractice = Tag<PracticeOptions>;
export type SlideboardReplay = Tag<ReplayOptions>;
export type SlideboardRace = Tag<RaceOptions>;
export type SlideboardTeams = Tag<TeamsOptions>;

export interface DailyStart {
  puzzleId: string;
  difficulty: Difficulty;
}

export interface PracticeStart {
  board: Board;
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

export interface DailySolve extends DailyStart, Solve {}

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

interface Events<Start, Solved> {
  'slideboard-start': CustomEvent<Start>;
  'slideboard-solve': CustomEvent<Solved>;
}

interface DailyEvents extends Events<DailyStart, DailySolve> {
  'slideboard-score': CustomEvent<Score>;
}

interface RaceEvents extends Events<RaceStart, RaceSolve> {
  'slideboard-room': CustomEvent<RoomChange>;
}

/** React 19 listens for an event under its exact name, after `on`. */
type Listeners<Map> = { [Name in keyof Map & string as `on${Name}`]?: (event: Map[Name]) => void };

/** What React's `<div>` takes, found without importing React, which may not be installed. */
type Props<Tags, Options> = (Tags extends { div: infer Div } ? Omit<Div, 'ref'> : unknown) &
  Options & { ref?: { current: Tag<Options> | null } | ((element: Tag<Options> | null) => void) | null };

// biome-ignore lint/complexity/noUselessEmptyExport: without it, a declaration file exports every name in it
export {};

declare global {
  interface HTMLElementTagNameMap {
    'slideboard-daily': SlideboardDaily;
    'slideboard-ranking': SlideboardRanking;
    'slideboard-practice': SlideboardPractice;
    'slideboard-replay': SlideboardReplay;
    'slideboard-race': SlideboardRace;
    'slideboard-teams': SlideboardTeams;
  }

  // The events bubble, so any element, the document and the window can hear them.
  interface GlobalEventHandlersEventMap
    extends Events<DailyStart | PracticeStart | RaceStart, DailySolve | PracticeSolve | RaceSolve> {
    'slideboard-game': CustomEvent<TeamGameChange>;
    'slideboard-room': CustomEvent<RoomChange>;
    'slideboard-score': CustomEvent<Score>;
  }
}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'slideboard-daily': Props<IntrinsicElements, Omit<DailyOptions, 'shareUrl'>> &
        Listeners<DailyEvents> & { 'share-url'?: string };
      'slideboard-ranking': Props<IntrinsicElements, RankingOptions>;
      'slideboard-practice': Props<IntrinsicElements, PracticeOptions> &
        Listeners<Events<PracticeStart, PracticeSolve>>;
      'slideboard-replay': Props<IntrinsicElements, ReplayOptions>;
      'slideboard-race': Props<IntrinsicElements, RaceOptions> & Listeners<RaceEvents>;
      'slideboard-teams': Props<IntrinsicElements, TeamsOptions> &
        Listeners<{ 'slideboard-game': CustomEvent<TeamGameChange> }>;
    }
  }
}
