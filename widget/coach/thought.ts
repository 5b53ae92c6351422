import type { SlideboardElement } from '../core/element.ts';

/** A search on the page's own thread, one at a time. It ends when another begins, or the element leaves. */
export class Thought<Value> {
  private key: string | undefined;
  private value: Value | undefined;
  private running: AbortController | undefined;

  constructor(private readonly host: SlideboardElement) {}

  /** Gives the value for `key`, and starts to work it out if `key` is new. Call it while rendering. */
  get(key: string, think: (signal: AbortSignal) => Promise<Value>): Value | undefined {
    if (key === this.key) return this.value;
    this.stop();
    this.key = key;
    this.running = new AbortController();
    const signal = AbortSignal.any([this.running.signal, this.host.signal]);
    think(signal).then(
      (value) => {
        if (this.key === key) this.value = value;
        this.host.refresh();
      },
      // An element that is put back on the page starts again.
      () => this.key === key && this.running?.signal.aborted === false && this.stop(),
    );
    return undefined;
  }

  stop(): void {
    this.running?.abort();
    this.key = this.value = undefined;
  }
}
