import type { Board } from '../../shared/engine/board.ts';
import type { Database } from '../db/database.ts';

/** A Durable Object binding, by the calls that its objects take. */
interface Objects<Calls> {
  getByName(name: string): Calls;
}

/** The bindings of wrangler.toml. Their names are public: operators' configurations use them. */
export interface Env {
  DB: D1Database;
  ASSETS: Fetcher;
  SOLVER: Objects<{ wake(): Promise<void>; measure(board: Board): Promise<number | null> }>;
  RACE_ROOMS: Objects<unknown>;
  GAME_CLOCKS: Objects<unknown>;
  RACES?: string;
  TEAM_GAMES?: string;
  DAY_TIME_ZONE?: string;
  ADMIN_TOKEN?: string;
  ADMIN_LIMIT: RateLimit;
  SIGN_IN_LIMIT: RateLimit;
  ADDRESS_WRITE_LIMIT: RateLimit;
  PLAYER_WRITE_LIMIT: RateLimit;
}

/** The clock and randomness, which are passed in so that rules can be tested. */
export interface Runtime {
  /** Milliseconds since 1970. */
  now(): number;
  randomBytes(length: number): Uint8Array;
}

export const systemRuntime: Runtime = {
  now: () => Date.now(),
  randomBytes: (length) => crypto.getRandomValues(new Uint8Array(length)),
};

/** All that a rule may use, for one request or one scheduled run. */
export interface Services {
  runtime: Runtime;
  env: Env;
  db: Database;
  /** Lets work go on after the reply. Its failure is only logged, so nothing may depend on it. */
  defer(work: Promise<unknown>): void;
}
