import { type PropertyDeclarations, ReactiveElement } from 'lit';
import { formatTime } from '../../shared/engine/time.ts';

/** A running clock that redraws only itself. It reads timestamps, as a hidden tab's timers are throttled. */
export class Clock extends ReactiveElement {
  static override properties: PropertyDeclarations = { since: {}, until: {} };

  /** Counts up from this instant, in tenths. */
  declare since: number | undefined;
  /** Counts down to this instant, in seconds. */
  declare until: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.role = 'timer';
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.timer);
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override updated(): void {
    const { since = 0, until } = this;
    const text = until ? formatTime(until - Date.now() + 999).slice(0, -2) : formatTime(Date.now() - since);
    if (text !== this.textContent) this.textContent = text;
    clearTimeout(this.timer);
    if (this.isConnected) this.timer = setTimeout(() => this.requestUpdate(), until ? 500 : 50);
  }
}
