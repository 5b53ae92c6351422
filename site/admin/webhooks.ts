import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ApiError } from '../../shared/client/error.ts';
import { MAX_WEBHOOKS, type WebhookFormat } from '../../shared/contract/webhook-limits.ts';
import type { Delivery, Webhook, Webhooks as WebhookList } from '../../shared/contract/webhooks.ts';
import { countOf } from '../../shared/text.ts';
import { Alarm } from '../../widget/core/alarm.ts';
import { Load } from '../../widget/core/load.ts';
import { copyButton } from '../studio/fields.ts';
import { type Fields, onSubmit, renderStatus } from './controls.ts';
import { Mistake } from './errors.ts';
import { ask } from './question.ts';
import type { Session } from './session.ts';

const FORMAT_NAMES: Record<WebhookFormat, string> = {
  slack: 'Slack',
  discord: 'Discord',
  standard: 'Signed JSON',
};
const POLL_MS = 2000;

const instants = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

function renderInstant(instant: string): TemplateResult {
  return html`<time datetime=${instant}>${instants.format(Date.parse(instant))}</time>`;
}

/** A chat's address lets anyone post there, so a heading has only its host and enough of its end to tell two apart. */
function shorten(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin.replace('https://', '') + (pathname.length > 12 ? `/…${pathname.slice(-4)}` : pathname);
}

function isBeingSent({ state, attempts }: Delivery): boolean {
  return state === 'pending' && attempts === 0;
}

function renderDelivery(delivery: Delivery): TemplateResult {
  const { type, date, state, createdAt, attempts, nextAttemptAt, detail } = delivery;
  const subject = date ? `${type === 'puzzle.opened' ? 'Opening' : 'Results'} of ${date}` : 'Test';
  const outcome = state === 'pending' ? (attempts ? 'not delivered yet' : 'sending…') : state;
  return html`<b class=${state !== 'delivered' && !isBeingSent(delivery) ? 'error' : ''}>${subject}: ${outcome}</b>
    <span class="quiet line">${renderInstant(createdAt)}${attempts > 1 ? `, ${countOf(attempts, 'attempt')}` : ''}. ${detail}
      ${attempts > 0 && nextAttemptAt ? html`The next attempt is on ${renderInstant(nextAttemptAt)}.` : ''}</span>`;
}

/** An edition's webhooks in the studio, and those of the main puzzles on the operator's page. */
export class Webhooks {
  private readonly list: Load<[], WebhookList>;
  private loadedAt = 0;

  constructor(
    private readonly session: Session,
    isShown: () => boolean,
  ) {
    this.list = new Load(session.host, {
      args: () => (isShown() ? [] : undefined),
      fetch: () =>
        session.get<WebhookList>('/webhooks').finally(() => {
          this.loadedAt = Date.now();
        }),
      revision: () => session.revision,
    });
    new Alarm(
      session.host,
      () => (this.isWaiting ? this.loadedAt + POLL_MS : undefined),
      () => this.list.reload(),
    );
  }

  /** Whether a message is on its way, so that the list is about to change. */
  private get isWaiting(): boolean {
    const { value, error } = this.list;
    return !error && !!value?.webhooks.some(({ deliveries }) => deliveries.some(isBeingSent));
  }

  render(): TemplateResult {
    const webhooks = this.list.value?.webhooks;
    return html`<section id="webhooks" class="card">
        <h2>Webhooks</h2>
        <p class="quiet">Each gets a link when a day opens, at midnight, and the winners when it closes, an hour after the next midnight.</p>
        ${webhooks?.length === 0 ? html`<p>There are none yet.</p>` : ''}
        ${
          webhooks?.length
            ? html`<ul class="rows">${repeat(
                webhooks,
                ({ id }) => id,
                (webhook) => this.renderWebhook(webhook),
              )}</ul>`
            : ''
        }
        ${!webhooks || this.list.error ? renderStatus(this.list) : ''}
      </section>
      ${this.renderForm()}`;
  }

  private renderForm(): TemplateResult {
    const submit = (event: SubmitEvent): void =>
      onSubmit((fields) => this.add(fields, event.target as HTMLFormElement))(event);
    return html`<form class="card" @submit=${submit}>
      <h2>New webhook</h2>
      <p class="quiet">Make an incoming webhook for a channel in Slack or Discord, and paste its address here. Your own server will do too. You may have ${MAX_WEBHOOKS}.</p>
      <label>Receiver’s address<input name="url" inputmode="url" placeholder="https://" autocomplete="off" autocapitalize="off" spellcheck="false" required></label>
      <div class="columns">
        <label>Format<select name="format"><option value="">To suit the address</option>
          ${Object.entries(FORMAT_NAMES).map(([format, name]) => html`<option value=${format}>${name}</option>`)}</select></label>
        <label>Your page with the puzzle (optional)<input name="link" inputmode="url" autocomplete="off" autocapitalize="off" spellcheck="false"></label>
      </div>
      <p><button class="primary">Add the webhook</button></p>
    </form>`;
  }

  private renderWebhook(webhook: Webhook): TemplateResult {
    const { url, format, link, secret, active, deliveries } = webhook;
    const [latest] = deliveries;
    return html`<li class="webhook">
      <span class="grow wide"><b>${shorten(url)}</b> <span class="quiet">${FORMAT_NAMES[format]}</span>
        ${active ? '' : html`<span class="badge">Off</span>`}</span>
      <button @click=${() => this.test(webhook)}>Send a test</button>
      <button class="danger" @click=${() => this.remove(webhook)}>Remove</button>
      ${active ? '' : html`<p>The receiver answered that it is gone. A test that arrives switches this webhook on again.</p>`}
      <p aria-live="polite">${latest ? renderDelivery(latest) : html`<span class="quiet">Nothing has been sent yet.</span>`}</p>
      <details><summary>Address and secret</summary>
        <dl>
          <dt>Address</dt><dd><code>${url}</code></dd>
          <dt>Link in its messages</dt><dd><code>${link}</code></dd>
          <dt>Secret, with which your server checks the signatures</dt><dd><code>${secret}</code></dd>
        </dl>
        <p>${copyButton(this.session, 'webhook’s secret', secret)}</p>
      </details>
      ${
        deliveries.length > 1
          ? html`<details><summary>Log of ${countOf(deliveries.length, 'message')}</summary>
              <ul class="rows">${deliveries.map((delivery) => html`<li>${renderDelivery(delivery)}</li>`)}</ul></details>`
          : ''
      }
    </li>`;
  }

  private add({ url, format, link }: Fields, form: HTMLFormElement): void {
    this.session.change(async () => {
      const body = { url, format: format || undefined, link };
      await this.session.send('POST', '/webhooks', { body }).catch((error: ApiError) => {
        throw error.status === 400 || error.status === 409 ? new Mistake(error.message) : error;
      });
      form.reset();
      return 'Added the webhook. Send a test to see that it works.';
    });
  }

  /** The webhook's own line tells how the test goes. */
  private test({ id }: Webhook): void {
    this.session.change(async () => {
      await this.session.send('POST', `/webhooks/${id}/test`);
      return '';
    });
  }

  private async remove({ id, url }: Webhook): Promise<void> {
    const isSure = await ask({
      title: `Remove the webhook to ${shorten(url)}?`,
      warning: html`<p>Its secret and its log are deleted, and whatever it has still to send.</p>`,
      action: 'Remove it',
    });
    if (!isSure) return;
    await this.session.change(async () => {
      await this.session.send('DELETE', `/webhooks/${id}`);
      return 'Removed the webhook.';
    });
  }
}
