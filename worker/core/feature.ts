import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { Query } from '../db/statement.ts';
import type { Router } from '../http/router.ts';
import type { Services } from './services.ts';

/** A feature's part in what concerns a player across all features. */
export interface PlayerData {
  /** Its tables that hold a player's id. */
  tables: SQLiteTable[];
  /** Removes the player from those tables. Running it twice must be harmless. */
  erase(playerId: string): Query[];
}

/** What a feature's `index.ts` hands to the app. */
export interface Feature {
  /** Mounted under `/api/v1`. */
  routes?: Router;
  playerData?: PlayerData;
  /** Run once an hour. */
  upkeep?(services: Services): Promise<void>;
}
