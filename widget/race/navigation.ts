/** A `watcher` is listed by name. A `spectator` has none, so it takes no seat from the same player in another window. */
export type Role = 'racer' | 'watcher' | 'spectator';

/** How a screen of `<slideboard-race>` gets to another. */
export interface Navigation {
  /** Rejects if there is no such room. */
  enterRoom(code: string, role: Role): Promise<void>;
  /** Back to where a room is created or a code typed. `news` is shown there. */
  leaveRoom(news?: string): void;
}

/** Why a room turned the player away, or dropped them. */
export interface Refusal {
  code: string;
}
