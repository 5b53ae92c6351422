import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { now } from './now.ts';

/** Timers stop while a device sleeps, so a long wait looks at the clock this often. */
const CHECK_EVERY_MS = 15_000;

/**
 * Runs a task at an instant on the clock of `now`. By default, the task is to render again.
 * It asks for the instant after each render, runs once for each instant, and stops when its element leaves the page.
 */
export class Alarm implements ReactiveController {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private lastRunFor: number | undefined;

  constructor(
    host: ReactiveControllerHost,
    private readonly instant: () => number | undefined,
    private readonly task: () => void = () => host.requestUpdate(),
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    clearTimeout(this.timer);
    const instant = this.instant();
    if (instant !== undefined && instant !== this.lastRunFor) this.waitFor(instant);
  }

  hostDisconnected(): void {
    clearTimeout(this.timer);
  }

  private waitFor(instant: number): void {
    const check = (): void => {
      if (now() < instant) this.waitFor(instant);
      else {
        this.lastRunFor = instant;
        this.task();
      }
    };
    this.timer = setTimeout(check, Math.min(instant - now(), CHECK_EVERY_MS));
  }
}

/** The earliest of the instants that are still to come. */
export function nextOf(...instants: (number | undefined)[]): number | undefined {
  const coming = instants.filter((instant): instant is number => instant !== undefined && instant > now());
  return coming.length > 0 ? Math.min(...coming) : undefined;
}
