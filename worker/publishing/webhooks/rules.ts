// What an editor or the operator does with webhooks.
import { MAX_WEBHOOKS } from '../../../shared/contract/webhook-limits.ts';
import type { Delivery, Webhook, WebhookRequest, Webhooks } from '../../../shared/contract/webhooks.ts';
import { iso } from '../../platform/calendar.ts';
import { randomId } from '../../platform/codes.ts';
import { callWithRetry } from '../../platform/objects.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { today } from '../../puzzles/daily/days.ts';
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

export function wakeSender({ env, runtime }: Services, id: string): Promise<void> {
  return callWithRetry(runtime, () => env.WEBHOOK_SENDERS.getByName(id).wake(id));
}

function presentDelivery(delivery: DeliveryRow): Delivery {
  const { id, type, date, state, createdAt, attempts, nextAttemptAt, detail } = delivery;
  return {
    id,
    type,
    date,
    state,
    attempts,
    detail,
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
  const receiver = checkReceiver(env, request.url);
  const ownPage = edition ? `${origin}/play?edition=${edition}` : `${origin}/`;
  const wanted = {
    id: randomId(runtime),
    edition,
    url: receiver.href,
    format: request.format ?? usualFormatOf(receiver),
    link: request.link ? checkLink(request.link) : ownPage,
    secret: `whsec_${btoa(String.fromCharCode(...runtime.randomBytes(SECRET_BYTES)))}`,
    createdAt: runtime.now(),
    // Today is not announced. That would generate its puzzle, which the editor may still be planning.
    openedThrough: (await today(services, edition)).date,
  };
  const [stored, logs] = await db.write(
    [insertWebhook(wanted)],
    [webhooksOf({ edition }), deliveriesOf({ edition })],
  );
  const webhook = stored.find(({ url }) => url === wanted.url);
  if (!webhook) throw new Refusal('conflict', `There may be ${MAX_WEBHOOKS} webhooks. Remove one first.`);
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
  const { db, runtime } = services;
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
