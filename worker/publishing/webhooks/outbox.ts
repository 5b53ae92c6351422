// What a webhook's alarm does: it queues the events that have happened, and attempts one delivery.
import { addDays } from '../../../shared/daily/dates.ts';
import { DAY, HOUR, iso, MINUTE, spanOf } from '../../platform/calendar.ts';
import type { Query } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import type { Day } from '../../puzzles/daily/days.ts';
import { openToday, today } from '../../puzzles/daily/days.ts';
import { puzzlesBetween } from '../../puzzles/daily/queries.ts';
import { readEdition } from '../../puzzles/editions/lookup.ts';
import { makeMessage } from './messages.ts';
import { post } from './post.ts';
import {
  abandonPending,
  advanceWebhook,
  insertDelivery,
  nextDelivery,
  scheduleWebhook,
  trimLog,
  updateActive,
  updateDelivery,
  updateDue,
  webhookById,
} from './queries.ts';
import type { DeliveryRow, WebhookRow } from './tables.ts';

const SECOND = 1000;
/** The waits that the specification suggests. A delivery fails when they run out, which bounds the backlog. */
const RETRY_WAITS = [5 * SECOND, 5 * MINUTE, 30 * MINUTE, ...[2, 5, 10, 14, 20, 24].map((n) => n * HOUR)];
/** A solve that was accepted in a puzzle's last moment is stored by this long after it. */
const LAST_SOLVE_MS = 10 * SECOND;
/** After a long silence, only the latest closings are announced. */
const MAX_MISSED_CLOSINGS = 3;
/** Slack takes about one message a second. */
const PAUSE_MS = SECOND;
const GONE = 410;

/**
 * A change of zone can take the date back, if the later day had no puzzle yet. That day then begins a second time,
 * which its date alone does not show. An opening's id holds its date, so none is queued twice.
 */
function isUnannounced(
  { date, zone }: Day,
  { openedThrough, closedThrough }: WebhookRow,
  now: number,
): boolean {
  if (date > openedThrough) return true;
  const midnight = spanOf(date, zone).from;
  return closedThrough + LAST_SOLVE_MS < midnight && midnight <= now;
}

/**
 * Queues each opening and closing in the batch that moves the webhook past it, and gives the instant of the
 * next. Only the current day's opening is ever queued. A webhook that is off moves on, and queues nothing.
 */
async function queueEvents(services: Services, webhook: WebhookRow): Promise<number> {
  const { db, runtime } = services;
  const { id, edition, active } = webhook;
  const now = runtime.now();
  let day = await today(services, edition);
  const isNewDay = isUnannounced(day, webhook, now);
  if (isNewDay && active) day = await openToday(services, edition);

  // Two days cover every time zone, and the hour after midnight.
  const from = addDays(iso(webhook.closedThrough).slice(0, 10), -2);
  const puzzles = await db.all(puzzlesBetween({ edition, from, to: day.date }));
  const unannounced = puzzles.filter(({ closesAt }) => closesAt > webhook.closedThrough);
  const closedThrough = now - LAST_SOLVE_MS;
  const closed = new Set(
    unannounced.filter(({ closesAt }) => closesAt <= closedThrough).map(({ date }) => date),
  );

  const event = (change: 'opened' | 'closed', date: string): Query =>
    insertDelivery({
      id,
      edition,
      deliveryId: `msg_${id}_${change}_${date}`,
      type: `puzzle.${change}`,
      date,
      now,
    });
  const events = [
    ...[...closed].slice(-MAX_MISSED_CLOSINGS).map((date) => event('closed', date)),
    ...(isNewDay ? [event('opened', day.date)] : []),
  ];
  if (events.length > 0)
    await db.batch([
      ...(active ? events : []),
      advanceWebhook({ id, openedThrough: day.date, closedThrough }),
    ]);

  const closings = unannounced.map(({ closesAt }) => closesAt + LAST_SOLVE_MS).filter((at) => at > now);
  // Until a day has its puzzles, a change of zone can move its end.
  return Math.min(day.endsAt, now + (day.puzzles.length > 0 ? DAY : HOUR), ...closings);
}

/** Sends a delivery and records how it went. Gives whether the webhook is on afterwards. */
async function attempt(
  services: Services,
  webhook: WebhookRow,
  title: string,
  delivery: DeliveryRow,
): Promise<boolean> {
  const { db, env, runtime } = services;
  const { id } = webhook;
  const message = await makeMessage(services, webhook, title, delivery);
  if ('dropped' in message) {
    const failed = updateDelivery({
      ...delivery,
      state: 'failed',
      nextAttemptAt: null,
      detail: message.dropped,
    });
    await db.batch([failed, trimLog({ id })]);
    return webhook.active;
  }

  const { status, detail } = await post(env, webhook, delivery.id, message.body);
  const isDelivered = status !== null && status >= 200 && status < 300;
  const isLast = isDelivered || status === GONE || delivery.type === 'webhook.test';
  const wait = isLast ? undefined : RETRY_WAITS[delivery.attempts];
  const active = isDelivered || (webhook.active && status !== GONE);
  await db.batch([
    updateDelivery({
      ...delivery,
      state: isDelivered ? 'delivered' : wait ? 'pending' : 'failed',
      attempts: delivery.attempts + 1,
      nextAttemptAt: wait ? runtime.now() + wait : null,
      detail,
    }),
    ...(active === webhook.active ? [] : [updateActive({ id, active: Number(active) })]),
    ...(active ? [] : [abandonPending({ id, detail: 'The webhook was switched off.' })]),
    trimLog({ id }),
  ]);
  return active;
}

/**
 * Gives the instant at which to run again, or null for never. It attempts one delivery at most, which keeps it
 * far below an invocation's limits. If it is cut short anywhere, running it again does what is left.
 */
export async function runOutbox(services: Services, id: string): Promise<number | null> {
  const { db, runtime } = services;
  const webhook = await db.first(webhookById({ id }));
  if (!webhook) return null;
  const edition = await readEdition(services, webhook.edition);
  if (!edition || edition.suspended) {
    const at = runtime.now() + HOUR;
    await db.all(scheduleWebhook({ id, at }));
    return at;
  }

  const nextEventAt = await queueEvents(services, webhook);
  const delivery = await db.first(nextDelivery({ id }));
  const isDue = delivery && (delivery.nextAttemptAt ?? 0) <= runtime.now();
  const active = isDue ? await attempt(services, webhook, edition.title, delivery) : webhook.active;
  const dueAt = (await db.first(updateDue({ id, at: active ? nextEventAt : null })))?.dueAt ?? null;
  return dueAt === null ? null : Math.max(dueAt, runtime.now() + PAUSE_MS);
}
