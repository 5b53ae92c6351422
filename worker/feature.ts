import type { Exported } from './db/export.ts';
import type { Query } from './db/statement.ts';
import type { Router } from './http/router.ts';
import type { Services } from './services.ts';

/** A feature's part in what concerns a player across all features. Running any of it twice must be harmless. */
export interface PlayerData {
  /** By its name in the export, a list for each table that holds a player's id. */
  exports: Record<string, Exported>;
  /** Removes the player from those tables. */
  erase(playerId: string): Query[];
  /** Follows a ban or its lifting, in the same batch. */
  followBan?(playerId: string): Query[];
  /** Takes a player who is being banned or deleted out of whatever is going on live. */
  expel?(services: Services, playerId: string): Promise<void>;
}

/** What a feature's `index.ts` hands to the app. */
export interface Feature {
  /** Mounted under `/api/v1`. */
  routes?: Router;
  /** Mounted under `/admin/api`, behind the operator's token. */
  adminRoutes?: Router;
  /** Mounted at the root. */
  pages?: Router;
  playerData?: PlayerData;
  /** Run once an hour. */
  upkeep?(services: Services): Promise<void>;
  /** Run after every feature's upkeep, with the queries that the invocation has left. */
  spareWork?(services: Services): Promise<void>;
}
