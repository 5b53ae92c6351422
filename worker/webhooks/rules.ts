// What an editor or the operator does with webhooks. `edition` is `MAIN` for the operator's.
import { MOST_WEBHOOKS } from '../../shared/contract/webhook-limits.ts';
import type { Delivery, Webhook, WebhookRequest, Webhooks } from '../../shared/contract/webhooks.ts';
import { iso } from '../core/calendar.ts';
import { randomId } from '../core/codes.ts';
import { callWithRetry } from '../core/objects.ts';
import { Refusal } from '../core/refusal.ts';
import { MAIN } from '../editions/index.ts';
import { today } from '../puzzles/index.ts';
import type { Env, Services } from '../services.ts';
import { checkLink, checkReceiver, usualFormatOf } from './address.ts';
import {
  deleteLog,
  deleteWebhook,
  deliveriesOf,
  insertDelivery,
  insertWebhook,
  scheduleWebhook,
  webhookById,
  webhooksOf,
} from './queries.ts';
import type { DeliveryRow, WebhookRow } from './tables.ts';

const SECRET_BYTES = 32;

function sendersOf(env: Env): NonNullable<Env['WEBHOOK_SENDERS']> {
  if (env.WEBHOOK_SENDERS) return env.WEBHOOK_SENDERS;
  throw new Refusal(
    'switched_off',
    'Webhooks need the Durable Object binding WEBHOOK_SENDERS, of the class WebhookSender, and its migration in wrangler.toml. The operator has not added them. "npm run deploy" prints the lines.',
  );
}

export function wakeSender({ env, runtime }: Services, id: string): Promise<void> {
  return callWithRetry(runtime, () => sendersOf(env).getByName(id).wake(id));
}

function presentDelivery(delivery: DeliveryRow): Delivery {
  const { id, type, date, state, createdAt, attempts, nextAttemptAt, detail } = delivery;
  return {
    ...{ id, type, date, state, attempts, detail },
    createdAt: iso(createdAt),
    nextAttemptAt: nextAttemptAt === null ? null : iso(nextAttemptAt),
  };
}

function presentWebhook({ id, url, format, link, secret, active }: WebhookRow, logs: DeliveryRow[]): Webhook {
  const deliveries = logs.filter(({ webhookId }) => webhookId === id).map(presentDelivery);
  return { id, url, format, link, secret, active, deliveries };
}

export async function listWebhooks({ db }: Services, edition: string): Promise<Webhooks> {
  const [stored, logs] = await db.batch([webhooksOf({ edition }), deliveriesOf({ edition })]);
  return { webhooks: stored.map((webhook) => presentWebhook(webhook, logs)) };
}

/** The same request a second time gives the webhook that the first one made. */
export async function addWebhook(
  services: Services,
  edition: string,
  request: WebhookRequest,
  origin: string,
): Promise<Webhook> {
  const { db, env, runtime } = services;
  sendersOf(env);
  const receiver = checkReceiver(env, request.url);
  const ownPage = edition === MAIN ? `${origin}/` : `${origin}/play?edition=${edition}`;
  const wanted = {
    id: randomId(runtime),
    edition,
    url: receiver.href,
    format: request.format ?? usualFormatOf(receiver),
    link: request.link ? checkLink(request.link) : ownPage,
    secret: `whsec_${btoa(String.fromCharCode(...runtime.randomBytes(SECRET_BYTES)))}`,
    createdAt: runtime.now(),
    // Today is not announced. That would draw its puzzle, which the editor may still be planning.
    openedThrough: (await today(services, edition)).date,
  };
  const [stored, logs] = await db.write(
    [insertWebhook(wanted)],
    [webhooksOf({ edition }), deliveriesOf({ edition })],
  );
  const webhook = stored.find(({ url }) => url === wanted.url);
  if (!webhook) throw new Refusal('conflict', `There may be ${MOST_WEBHOOKS} webhooks. Remove one first.`);
  if (webhook.format !== wanted.format || webhook.link !== wanted.link) {
    throw new Refusal(
      'conflict',
      'This address has a webhook already, with another format or link. Remove that one first.',
    );
  }
  await wakeSender(services, webhook.id);
  return presentWebhook(webhook, logs);
}

/** Its sender clears itself away when its alarm next fires. */
export async function removeWebhook({ db }: Services, edition: string, id: string): Promise<void> {
  await db.batch([deleteLog({ id, edition }), deleteWebhook({ id, edition })]);
}

/** A test goes through the outbox as any event does, and its outcome is in the log. */
export async function testWebhook(services: Services, edition: string, id: string): Promise<void> {
  const { db, env, runtime } = services;
  sendersOf(env);
  const webhook = await db.first(webhookById({ id }));
  if (webhook?.edition !== edition)
    throw new Refusal('not_found', 'No webhook has this id. It may have been removed.');
  const now = runtime.now();
  const deliveryId = `msg_${id}_test_${randomId(runtime)}`;
  await db.batch([
    insertDelivery({ id, edition, deliveryId, type: 'webhook.test', date: null, now }),
    scheduleWebhook({ id, at: now }),
  ]);
  await wakeSender(services, id);
}
