import { html, type TemplateResult } from 'lit';
import type { ApiError } from '../../shared/client/error.ts';
import { button } from './controls.ts';
import type { SlideboardElement } from './element.ts';

const SLOW_MS = 4000;

/** What to tell a player about a call that failed. */
export function explain(host: SlideboardElement, error: Partial<ApiError>): string {
  const t = host.words();
  if (error.code === 'banned') return t('banned');
  if (error.status === 404 || error.status === 400) return t('notFound');
  if (error.status === 429 || error.status === 503) return t('busy');
  return t(error.status ? 'failed' : 'offline');
}

/** Something that an element fetches, and the words and the Retry button for when it is slow or fails. */
export class Remote<Value> {
  value: Value | undefined;
  error: Partial<ApiError> | undefined;
  private key: string | undefined;
  private fetch: ((attempt: number) => Promise<Value>) | undefined;
  private attempts = 0;
  private pending = false;
  private slow = false;
  private retryAt = 0;
  private stopWaiting: (() => void) | undefined;

  constructor(private readonly host: SlideboardElement) {}

  /** Gives the value for `key`, and fetches it if `key` is new. Call it while rendering. */
  get(key: string, fetch: (attempt: number) => Promise<Value>): Value | undefined {
    if (key !== this.key) {
      this.key = key;
      this.fetch = fetch;
      this.value = undefined;
      this.run();
    }
    return this.value;
  }

  /** Fetches again, and keeps the old value meanwhile. Does nothing while `Retry-After` lasts. */
  readonly retry = (): void => {
    if (this.early || Date.now() < this.retryAt) return;
    this.run();
    this.host.refresh();
  };

  /** Nothing has come yet, and it is too early to say that something is wrong. */
  get early(): boolean {
    return this.pending && !this.slow;
  }

  /** The status, in the place of what is missing. */
  renderBox(): TemplateResult {
    return html`<div class="status">${this.renderStatus()}</div>`;
  }

  renderStatus(): TemplateResult {
    const t = this.host.words();
    if (!this.error && !this.slow) return html`<p class="quiet" role="status">${t('loading')}</p>`;
    const { host, error } = this;
    const wait = this.retryAt - Date.now();
    this.stopWaiting?.();
    if (wait > 0) this.stopWaiting = host.later(wait + 20, host.refresh);
    // A request that is wrong stays wrong. The server says why, for whoever set the attributes.
    if (error?.status === 400) return html`<p role="alert" lang="en" dir="ltr">${error.message}</p>`;
    return html`<p role="alert">${error ? explain(host, error) : t('slow')}</p>
      ${button(t('retry'), this.retry, { disabled: wait > 0 })}
      ${wait > 0 ? html`<slideboard-clock class="quiet" .until=${this.retryAt}></slideboard-clock>` : ''}`;
  }

  private async run(): Promise<void> {
    const { host, fetch } = this;
    if (!fetch) return;
    const attempt = ++this.attempts;
    this.pending = true;
    this.slow = false;
    this.error = undefined;
    const stopWatching = host.later(SLOW_MS, () => {
      this.slow ||= attempt === this.attempts;
      host.refresh();
    });
    const [outcome] = await Promise.allSettled([fetch(attempt - 1)]);
    stopWatching();
    if (attempt !== this.attempts) return;
    this.pending = this.slow = false;
    this.error = outcome.status === 'rejected' ? Object(outcome.reason) : undefined;
    if (outcome.status === 'fulfilled') this.value = outcome.value;
    this.retryAt = Date.now() + (this.error?.retryAfter ?? 0) * 1000;
    host.refresh();
  }
}
