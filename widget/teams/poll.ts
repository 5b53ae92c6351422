import type { SlideboardElement } from '../core/element.ts';

/** Runs a task now and then while the page is in view, and whenever it comes back into view. */
export class Poll {
  private life: AbortController | undefined;

  constructor(
    private readonly host: SlideboardElement,
    private readonly pauseMs: number,
    private readonly task: () => void,
  ) {}

  /** Call it while rendering: it stops when the element leaves the page. */
  keepGoing(): void {
    const { host } = this;
    if (this.life?.signal.aborted === false || host.signal.aborted) return;
    this.life = new AbortController();
    const { signal } = this.life;
    const look = (): void => {
      if (!document.hidden) this.task();
    };
    const tick = (): void => {
      look();
      cancel = host.later(this.pauseMs, tick);
    };
    let cancel = host.later(this.pauseMs, tick);
    signal.addEventListener('abort', () => cancel(), { once: true });
    document.addEventListener('visibilitychange', look, { signal });
    host.signal.addEventListener('abort', () => this.stop(), { signal });
  }

  stop(): void {
    this.life?.abort();
  }
}
