import { now } from '../core/now.ts';
import type { BrowserStorage } from '../store/storage.ts';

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

const KEY = 'race:room';
/** As long as the server keeps an empty room. */
const KEEP_MS = 3_600_000;

/** The room that this device is in, or was in when its page closed. */
interface LastRoom {
  code: string;
  watching: boolean;
  /** A round was under way, with the player in it. */
  racing: boolean;
}

export function lastRoom(storage: BrowserStorage): LastRoom | undefined {
  const { code, watching, racing, at } = storage.get<LastRoom & { at: number }>(KEY);
  if (typeof code !== 'string' || !(now() < Number(at) + KEEP_MS)) return undefined;
  return { code, watching: watching === true, racing: racing === true };
}

export function rememberRoom(storage: BrowserStorage, room: LastRoom): void {
  storage.set(KEY, { ...room, at: now() });
}

/** Unless the device has gone on to another room meanwhile. */
export function forgetRoom(storage: BrowserStorage, code: string): void {
  if (lastRoom(storage)?.code === code) storage.remove(KEY);
}
