// The widget's clock. It runs on through a sleep, and does not jump when the device's clock is set.

/** Browsers round both of their clocks, so a smaller step between the two is noise. */
const MAX_CLOCK_NOISE_MS = 500;

/** What another page needs to go on with this clock. */
interface SavedClock {
  /** How far this clock is ahead of the device's. */
  skew: number;
  /** Its reading when it was saved. */
  at: number;
}

/** Called when the device has slept or its clock was set. Only the server can tell which it was. */
export const clockWatchers = new Set<() => void>();

let skew = 0;
let pageOrigin = Date.now() - performance.now();
let wasHidden = false;

/**
 * In milliseconds. `performance.now()` cannot be set, but stops in a sleep, and `Date.now()` is the other way round.
 * So a step between them counts as time only if it is forward and the page was hidden, as it is in a sleep.
 */
export function now(): number {
  const device = Date.now();
  const step = Math.round(device - performance.now() - pageOrigin);
  if (Math.abs(step) > MAX_CLOCK_NOISE_MS) {
    pageOrigin += step;
    if (step < 0 || !(wasHidden || document.hidden)) skew -= step;
    // Not at once, as the clock is read in the middle of renders.
    for (const watcher of clockWatchers) queueMicrotask(watcher);
  }
  wasHidden = document.hidden;
  return device + skew;
}

export function saveClock(): SavedClock {
  const at = now();
  return { skew, at };
}

/** Goes on from an earlier page or another tab. If the device's clock was put back since, no time has passed. */
export function resumeClock({ skew: saved, at }: Partial<SavedClock>): void {
  const device = now() - skew;
  const resumed = Math.max(Number(saved), Number(at) - device);
  if (Number.isFinite(resumed)) skew = resumed;
}
