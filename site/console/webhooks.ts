import { html, type TemplateResult } from 'lit';
import { MAX_WEBHOOKS, type WebhookFormat } from '../../shared/contract/webhook-limits.ts';
import type { Delivery, Webhooks as List, Webhook } from '../../shared/contract/webhooks.ts';
import { countOf } from '../../shared/text.ts';
import { Alarm } from '../../widget/core/alarm.ts';
import { button } from '../../widget/core/controls.ts';
import { now } from '../../widget/core/now.ts';
import { badge, codeField, type Fields, onSubmit, rows, warning } from './controls.ts';
import { Panel } from './panel.ts';
import { nameDay, nameInstant } from './words.ts';

const FORMATS: Record<WebhookFormat, string> = {
  slack: 'Slack',
  discord: 'Discord',
  standard: 'Signed JSON',
};
/** While a message is on its way, the list is loaded this often. */
const POLL_MS = 2000;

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
  const subject = date ? `${type === 'puzzle.opened' ? 'Opening' : 'Results'} of ${nameDay(date)}` : 'Test';
  const outcome = state === 'pending' ? (attempts ? 'not delivered yet' : 'sending…') : state;
  return html`<b class=${state !== 'delivered' && !isBeingSent(delivery) ? 'error' : ''}>${subject}: ${outcome}</b>
    <span class="quiet line">${nameInstant(createdAt)}${attempts > 1 ? `, ${countOf(attempts, 'attempt')}` : ''}. ${detail}
      ${attempts > 0 && nextAttemptAt ? `The next attempt is on ${nameInstant(nextAttemptAt)}.` : ''}</span>`;
}

/** An edition's webhooks, or those of the main puzzles. */
export class Webhooks extends Panel {
  private nextPoll: number | undefined;
  private readonly webhooks = this.load(
    () => [],
    async () => {
      const { webhooks } = await this.scope.get<List>('/webhooks');
      const isWaiting = webhooks.some(({ deliveries }) => deliveries.some(isBeingSent));
      this.nextPoll = isWaiting ? now() + POLL_MS : undefined;
      return webhooks;
    },
  );
  readonly poll = new Alarm(
    this,
    () => this.nextPoll,
    () => this.webhooks.reload(),
  );

  protected override render(): TemplateResult {
    return html`<section id="webhooks" class="card"><h2>Webhooks</h2>
        <p class="quiet">Each gets a link when a day opens, at midnight, and the winners when it closes, an hour after the next midnight.</p>
        ${this.renderLoad(this.webhooks, (all) => rows(all, ({ id }) => id, this.renderWebhook, 'There are none yet.'))}
      </section>
      <form class="card" @submit=${onSubmit((fields, form) => this.add(fields, form))}><h2>New webhook</h2>
        <p class="quiet">Make an incoming webhook for a channel in Slack or Discord, and paste its address here. Your own server will do too. You may have ${MAX_WEBHOOKS}.</p>
        ${codeField('Receiver’s address', 'url', { hint: 'https://' })}
        <div class="columns">
          <label>Format<select name="format"><option value="">To suit the address</option>
            ${Object.entries(FORMATS).map(([format, name]) => html`<option value=${format}>${name}</option>`)}</select></label>
          ${codeField('Your page with the puzzle (optional)', 'link', { isOptional: true })}
        </div>
        <p><button class="primary">Add the webhook</button></p>
      </form>`;
  }

  private readonly renderWebhook = (webhook: Webhook): TemplateResult => {
    const { id, url, format, link, secret, active, deliveries } = webhook;
    const [latest] = deliveries;
    // The webhook's own line tells how the test goes.
    const test = (): Promise<void> =>
      this.session.change(() => this.scope.send('POST', `/webhooks/${id}/test`));
    return html`<span class="grow wide"><b>${shorten(url)}</b> <span class="quiet">${FORMATS[format]}</span> ${badge(!active, 'Off')}</span>
      ${button('Send a test', test)}${button('Remove', () => this.delete(webhook), { kind: 'danger' })}
      ${warning(!active, 'The receiver answered that it is gone. A test that arrives switches this webhook on again.')}
      <p aria-live="polite">${latest ? renderDelivery(latest) : html`<span class="quiet">Nothing has been sent yet.</span>`}</p>
      <details><summary>Address and secret</summary>
        <dl><dt>Address</dt><dd><code>${url}</code></dd>
          <dt>Link in its messages</dt><dd><code>${link}</code></dd>
          <dt>Secret, with which your server checks the signatures</dt><dd><code>${secret}</code></dd></dl>
        ${this.copyButton('webhook’s secret', secret)}
      </details>
      ${
        deliveries[1] &&
        html`<details><summary>Log of ${countOf(deliveries.length, 'message')}</summary>
          ${rows(deliveries, (delivery) => delivery, renderDelivery, '')}</details>`
      }`;
  };

  private add({ url, format, link }: Fields, form: HTMLFormElement): Promise<void> {
    return this.session.change(async () => {
      await this.scope.send('POST', '/webhooks', { body: { url, format: format || undefined, link } });
      form.reset();
      return 'Added the webhook. Send a test to see that it works.';
    });
  }

  private delete({ id, url }: Webhook): Promise<void> {
    const question = {
      title: `Remove the webhook to ${shorten(url)}?`,
      warning: 'Its secret and its log are deleted, and whatever it has still to send.',
      action: 'Remove it',
    };
    return this.change(question, async () => {
      await this.scope.send('DELETE', `/webhooks/${id}`);
      return 'Removed the webhook.';
    });
  }
}
