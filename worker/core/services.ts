import type { Database } from '../db/database.ts';

/** The bindings of wrangler.toml. Their names are public: operators' configurations use them. */
export interface Env {
  DB: D1Database;
  ASSETS: Fetcher;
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
}
