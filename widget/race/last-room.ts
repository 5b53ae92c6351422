import type { Store } from '../core/store.ts';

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

export function lastRoom(store: Store): LastRoom | undefined {
  const { code, watching, racing, at } = store.get<LastRoom & { at: number }>(KEY);
  if (typeof code !== 'string' || !(Date.now() < Number(at) + KEEP_MS)) return undefined;
  return { code, watching: watching === true, racing: racing === true };
}

/** With no room, forgets it. */
export function rememberRoom(store: Store, room?: LastRoom): void {
  store.set(KEY, room && { ...room, at: Date.now() });
}
