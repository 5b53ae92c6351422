import type { Runtime } from './runtime.ts';

/** How often a passing fault is tried, before the caller is told to come back. */
export const ATTEMPTS = 3;
const BACKOFF_MS = 40;

/** Waits twice as long for each step, with jitter, so that those who failed together do not come back together. */
export function backOff(runtime: Runtime, step: number): Promise<void> {
  const jitter = (runtime.randomBytes(1)[0] as number) / 256;
  return scheduler.wait(BACKOFF_MS * 2 ** step * (0.5 + jitter));
}
