import { ReactiveElement } from 'lit';
import { property } from 'lit/decorators.js';
import { formatTime } from '../../shared/engine/time.ts';
import { Alarm } from './alarm.ts';
import { define } from './define.ts';
import { now } from './now.ts';

/** A running clock that redraws only itself. It reads timestamps, as a hidden tab's timers are throttled. */
class Clock extends ReactiveElement {
  /** Counts up from this instant, in tenths. */
  @property({ attribute: false }) since = 0;
  /** Counts down to this instant, in seconds. */
  @property({ attribute: false }) until?: number;

  constructor() {
    super();
    new Alarm(this, () => (this.isConnected ? now() + (this.until ? 500 : 50) : undefined));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.role = 'timer';
    this.requestUpdate();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override updated(): void {
    const { since, until } = this;
    const text = until ? formatTime(until - now() + 999).slice(0, -2) : formatTime(now() - since);
    if (text !== this.textContent) this.textContent = text;
  }
}

define('slideboard-clock', Clock);
