// What the terminal keeps for one server. Every later release must open this file: add fields, never change one.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { DailyPuzzle, NewPlayer } from '../../shared/client/index.ts';
import type { UnsentSolve } from '../../shared/client/submission.ts';
import type { Difficulty } from '../../shared/engine/difficulty.ts';
import type { SavedGame } from '../../shared/engine/game.ts';
import { Failure, messageOf } from '../failure.ts';

const VERSION = 1;

/** Where a game is kept: there is one for each main puzzle, and one for each edition. */
export type Slot = Difficulty | `edition:${string}`;

interface KeptGame {
  puzzle: DailyPuzzle;
  game: SavedGame;
  league?: string | undefined;
  /** When it was saved, on the clock that its instants are on. */
  savedAt?: number;
  /** How far the server's clock was ahead of that one. */
  clockOffset?: number | undefined;
}

/** What a player has begun here and the server lacks. */
export interface Unfinished {
  games: Partial<Record<Slot, KeptGame>>;
  /** Solves that the server has not answered yet, oldest first. */
  unsent: UnsentSolve[];
}

interface Saved extends Unfinished {
  version: number;
  player?: NewPlayer | undefined;
  /** Players that this terminal was before, as their recovery codes may be written nowhere else. */
  formerPlayers: (Omit<NewPlayer, 'token'> & { unfinished?: Unfinished })[];
}

function folder(): string {
  const { SLIDEBOARD_HOME, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const state =
    XDG_STATE_HOME || (process.platform === 'win32' && LOCALAPPDATA) || join(homedir(), '.local', 'state');
  return SLIDEBOARD_HOME || join(state, 'slideboard');
}

export class Store {
  readonly path: string;

  /** A host's reader has a file of their own, so that nothing of theirs is ever sent as another's. */
  constructor(api: string, readerKey?: string) {
    const origin = encodeURIComponent(new URL(api).origin);
    this.path = join(folder(), readerKey ? `${origin}.reader-${readerKey}.json` : `${origin}.json`);
  }

  /** A file that makes no sense is never written over: it may hold the only copy of a recovery code. */
  read(): Saved {
    const empty: Saved = { version: VERSION, formerPlayers: [], games: {}, unsent: [] };
    let saved: Saved;
    try {
      saved = { ...empty, version: undefined, ...JSON.parse(readFileSync(this.path, 'utf8').trim()) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return empty;
      // A syntax error's message quotes the file, which holds secrets.
      throw error instanceof SyntaxError
        ? this.damaged()
        : this.fault(`cannot be read: ${messageOf(error)}.`);
    }
    if (saved.version > VERSION) throw this.fault('was written by a later release. Upgrade slideboard.');
    const listsAreWhole = [saved.unsent, saved.formerPlayers].every(
      (list) => Array.isArray(list) && list.every(Boolean),
    );
    if (saved.version !== VERSION || !listsAreWhole || !(saved.games instanceof Object)) throw this.damaged();
    return saved;
  }

  /** Reads afresh, so that another terminal's changes and a later release's fields both survive. */
  update(change: (saved: Saved) => void): void {
    const saved = this.read();
    change(saved);
    const draft = `${this.path}.${process.pid}.tmp`;
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      writeFileSync(draft, `${JSON.stringify(saved)}\n`, { mode: 0o600, flush: true });
      renameSync(draft, this.path);
    } catch (error) {
      throw this.fault(`cannot be written: ${messageOf(error)}. SLIDEBOARD_HOME can name another folder.`);
    }
  }

  private damaged(): Failure {
    return this.fault('is damaged. Repair it, or move it away and sign in again with --code.');
  }

  private fault(problem: string): Failure {
    return new Failure({ code: 'storage', detail: `${this.path} ${problem}` });
  }
}
