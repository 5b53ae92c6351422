import { now } from '../core/now.ts';
import type { BrowserStorage } from '../store/storage.ts';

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
