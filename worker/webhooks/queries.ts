import { and, desc, eq, lte, type SQL, sql } from 'drizzle-orm';
import { MOST_WEBHOOKS } from '../../shared/contract/webhook-limits.ts';
import { asLimit, build, type Params, statement } from '../db/statement.ts';
import { type DeliveryRow, deliveries, type WebhookRow, webhooks } from './tables.ts';

/** For each webhook, beside those that are still pending. */
const DELIVERIES_KEPT = 30;

type ById = { id: string };
type Owned = { id: string; edition: string };

const isOwned = (p: Params<Owned>): SQL =>
  sql`exists (select 1 from ${webhooks} where id = ${p.id} and edition = ${p.edition})`;

export const webhookById = statement((p: Params<ById>) =>
  build.select().from(webhooks).where(eq(webhooks.id, p.id)),
);

export const webhooksOf = statement((p: Params<{ edition: string }>) =>
  build
    .select()
    .from(webhooks)
    .where(eq(webhooks.edition, p.edition))
    .orderBy(webhooks.createdAt, webhooks.id),
);

/** The logs of all of an edition's webhooks, newest first. */
export const deliveriesOf = statement((p: Params<{ edition: string }>) =>
  build
    .select()
    .from(deliveries)
    .where(sql`${deliveries.webhookId} in (select id from ${webhooks} where edition = ${p.edition})`)
    .orderBy(desc(deliveries.createdAt), desc(deliveries.date), deliveries.id),
);

/** It adds none to an edition that is full, or that has this address already. */
export const insertWebhook = statement(
  (p: Params<Omit<WebhookRow, 'active' | 'closedThrough' | 'dueAt'>>) => sql`
    insert into ${webhooks}
      (id, edition, url, format, link, secret, active, created_at, opened_through, closed_through, due_at)
    select ${p.id}, ${p.edition}, ${p.url}, ${p.format}, ${p.link}, ${p.secret}, 1, ${p.createdAt},
      ${p.openedThrough}, ${p.createdAt}, ${p.createdAt}
    where (select count(*) < ${MOST_WEBHOOKS} and total(url = ${p.url}) = 0 from ${webhooks} where edition = ${p.edition})
    on conflict do nothing`,
);

export const deleteLog = statement(
  (p: Params<Owned>) => sql`delete from ${deliveries} where webhook_id = ${p.id} and ${isOwned(p)}`,
);

export const deleteWebhook = statement(
  (p: Params<Owned>) => sql`delete from ${webhooks} where id = ${p.id} and edition = ${p.edition}`,
);

type NewDelivery = Owned & Pick<DeliveryRow, 'type' | 'date'> & { deliveryId: string; now: number };

/** It adds none to a webhook that has been removed, and no test while another is waiting. */
export const insertDelivery = statement(
  (p: Params<NewDelivery>) => sql`
    insert into ${deliveries} (webhook_id, id, type, date, state, created_at, attempts, next_attempt_at)
    select ${p.id}, ${p.deliveryId}, ${p.type}, ${p.date}, 'pending', ${p.now}, 0, ${p.now}
    where ${isOwned(p)} and not exists (
      select 1 from ${deliveries} where webhook_id = ${p.id} and type = ${p.type} and date is ${p.date} and state = 'pending')
    on conflict do nothing`,
);

export const trimLog = statement(
  (p: Params<ById>) => sql`
    delete from ${deliveries} where webhook_id = ${p.id} and id in (
      select id from ${deliveries} where webhook_id = ${p.id} and state <> 'pending'
      order by created_at desc, date desc, id limit -1 offset ${DELIVERIES_KEPT})`,
);

/** Marks the events up to a date and an instant as dealt with. It never moves back. */
export const advanceWebhook = statement(
  (p: Params<Pick<WebhookRow, 'id' | 'openedThrough' | 'closedThrough'>>) => sql`
    update ${webhooks} set
      opened_through = max(opened_through, ${p.openedThrough}), closed_through = max(closed_through, ${p.closedThrough})
    where id = ${p.id}`,
);

/** The pending delivery that is due first. */
export const nextDelivery = statement((p: Params<ById>) =>
  build
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.webhookId, p.id), eq(deliveries.state, 'pending')))
    .orderBy(deliveries.nextAttemptAt, deliveries.date)
    .limit(1),
);

export const updateDelivery = statement(
  (p: Params<Omit<DeliveryRow, 'type' | 'date' | 'createdAt'>>) => sql`
    update ${deliveries} set state = ${p.state}, attempts = ${p.attempts}, next_attempt_at = ${p.nextAttemptAt}, detail = ${p.detail}
    where webhook_id = ${p.webhookId} and id = ${p.id}`,
);

export const abandonPending = statement(
  (p: Params<ById & { detail: string }>) => sql`
    update ${deliveries} set state = 'failed', next_attempt_at = null, detail = ${p.detail}
    where webhook_id = ${p.id} and state = 'pending' and type <> 'webhook.test'`,
);

export const updateActive = statement(
  (p: Params<ById & { active: number }>) =>
    sql`update ${webhooks} set active = ${p.active} where id = ${p.id}`,
);

/** It is due at `at`, or earlier if a delivery is. */
export const updateDue = statement(
  (p: Params<ById & { at: number | null }>) => sql<{ dueAt: number | null }>`
    update ${webhooks} set due_at = (
      select min(at) from (
        select next_attempt_at as at from ${deliveries} where webhook_id = ${p.id} union all select ${p.at}))
    where id = ${p.id} returning due_at as dueAt`,
);

export const scheduleWebhook = statement(
  (p: Params<ById & { at: number }>) => sql`update ${webhooks} set due_at = ${p.at} where id = ${p.id}`,
);

export const overdueWebhooks = statement((p: Params<{ now: number; limit: number }>) =>
  build
    .select({ id: webhooks.id })
    .from(webhooks)
    .where(lte(webhooks.dueAt, p.now))
    .orderBy(webhooks.dueAt)
    .limit(asLimit(p.limit)),
);
