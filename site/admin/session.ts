import { html, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { type Call, type Connection, request } from '../../shared/client/connection.ts';
import type { ApiError } from '../../shared/client/error.ts';
import { explain } from './errors.ts';

export const ADMIN_API = '/admin/api';

/** A ban of a player with a long history takes a while. */
const TIMEOUT_MS = 60_000;

/** A sentence that says what an action did. */
export type Outcome = TemplateResult | string;

/** The operator's visit: the token, which is kept nowhere but here, and the outcome of the last action. */
export class Session implements Connection {
  readonly api = location.origin;
  readonly timeoutMs = TIMEOUT_MS;
  token = '';
  /** Rises with every change. Whatever is on screen and follows it is then loaded again. */
  revision = 0;
  private outcome: { text: Outcome; failed: boolean } | undefined;
  private isChanging = false;

  constructor(readonly host: ReactiveControllerHost) {}

  get<Reply>(route: string, query: object = {}): Promise<Reply> {
    return this.send('GET', route, { query });
  }

  /** Returns to the sign-in form if the token has been replaced. */
  async send<Reply>(method: string, route: string, call: Call = {}): Promise<Reply> {
    try {
      return await request(this, method, route, { ...call, base: ADMIN_API, signed: true });
    } catch (error) {
      if ((error as ApiError).status === 401) {
        this.token = '';
        this.say(explain(error as ApiError), true);
      }
      throw error;
    }
  }

  /** Runs `work`, and shows the sentence that it gives, or why it failed. */
  async run(work: () => Promise<Outcome | undefined>): Promise<void> {
    this.say(undefined);
    try {
      this.say(await work());
    } catch (error) {
      this.say(explain(error as ApiError), true);
    }
  }

  /** Runs a write, one at a time. Even one that failed may have been stored, so the page reloads after each. */
  async change(write: () => Promise<Outcome>): Promise<void> {
    if (this.isChanging) {
      this.say('Another change is still being saved. Try again when it is done.', true);
      return;
    }
    this.isChanging = true;
    this.say('Saving…');
    try {
      this.say(await write());
    } catch (thrown) {
      const error = thrown as ApiError;
      const isUnsure = error.status === 0 || error.status >= 500;
      this.say(`${explain(error)}${isUnsure ? ' The change may not have been saved.' : ''}`, true);
    }
    this.isChanging = false;
    this.refresh();
  }

  refresh(): void {
    this.revision++;
    this.host.requestUpdate();
  }

  say(text: Outcome | undefined, failed: boolean = false): void {
    this.outcome = text ? { text, failed } : undefined;
    this.host.requestUpdate();
  }

  /** The live region is always there, as a screen reader misses one that comes with its words. */
  renderOutcome(): TemplateResult {
    const { outcome } = this;
    return html`<div class="outcome" role="status">${
      outcome && html`<p class=${outcome.failed ? 'failed' : ''}>${outcome.text}</p>`
    }</div>`;
  }
}
