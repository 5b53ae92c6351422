import type { SQL } from 'drizzle-orm';
import type { Exported } from './db/export.ts';
import type { Query } from './db/statement.ts';
import type { Router } from './http/router.ts';
import type { Services } from './services.ts';

/** The ids of two players: `from` is folded into `into`. */
export type MergeIds = { from: string; into: string };

/** With the hashes of the request's two tokens, and the site that the player has approved, if any. */
export type MergeRequest = MergeIds & { fromToken: string; intoToken: string; site: string | null };

/** Something that keeps two players from merging. */
export interface Obstacle {
  when(from: SQL, into: SQL): SQL;
  /** For the player to read. It says what they can do about it. */
  reason: string;
}

/**
 * A feature's part in a merge. Write its queries with `mergeStatements`. The merge is done when none of
 * the feature's `exports` has a row of `from`.
 */
export interface Merging {
  /** They are checked in the batch that begins the merge. */
  obstacles?: Obstacle[];
  /** Gives the reason to refuse, if there is one that the database cannot see. */
  findLiveObstacle?(services: Services, from: string): Promise<string | undefined>;
  /** What must change together with the check of the obstacles. From then on, `from` gets no new rows. */
  begin?(merge: MergeRequest): Query[];
  /** Moves a bounded part of what is left. All features' steps are one batch, in the order of the features. */
  step?(merge: MergeIds): Query[];
}

/** A feature's part in what concerns a player across all features. Running any of it twice must be harmless. */
export interface PlayerData {
  /** By its name in the export, a list for each table that holds a player's id. */
  exports: Record<string, Exported>;
  /** Removes the player from those tables. */
  erase(playerId: string): Query[];
  /** Moves the player's rows in those tables to another player. */
  merge: Merging;
  /** Follows a ban or its lifting, in the same batch. */
  followBan?(playerId: string): Query[];
  /** Takes a player who is being banned or deleted out of whatever is going on live. */
  expel?(services: Services, playerId: string): Promise<void>;
}

/** What a feature's `index.ts` hands to the app. */
export interface Feature {
  /** Mounted under `/api/v1`. */
  routes?: Router;
  /** Mounted under `/admin/api`, with no CORS. */
  adminRoutes?: Router;
  /** Mounted at the root. */
  pages?: Router;
  playerData?: PlayerData;
  /** Run once an hour. */
  upkeep?(services: Services): Promise<void>;
  /** Run after every feature's upkeep, with the queries that the run has left. */
  spareWork?(services: Services): Promise<void>;
}
