import { DurableObject } from 'cloudflare:workers';
import { AlarmClock } from '../../platform/alarm-clock.ts';
import { systemRuntime } from '../../platform/runtime.ts';
import { type Env, servicesFor } from '../../platform/services.ts';
import { runOutbox } from './outbox.ts';

const WEBHOOK_KEY = 'webhook';
/**
 * Announces the days to one webhook, so that a slow receiver holds up no other. It stores only the webhook's
 * id.
 */
export class WebhookSender extends DurableObject<Env> {
  private readonly alarmClock = new AlarmClock(this.ctx.storage);

  async wake(id: string): Promise<void> {
    const { storage } = this.ctx;
    if (!storage.kv.get(WEBHOOK_KEY)) storage.kv.put(WEBHOOK_KEY, id);
    await this.setAlarm(systemRuntime.now());
  }

  /** If this throws, the runtime retries it a few times. After that, the hourly upkeep wakes it again. */
  override async alarm(): Promise<void> {
    const { storage } = this.ctx;
    const id = storage.kv.get<string>(WEBHOOK_KEY);
    if (!id) return;
    const dueAt = await runOutbox(servicesFor(systemRuntime, this.env, this.ctx), id);
    // An alarm that `wake` set in the meantime is due already, and must not be put off.
    if ((await storage.getAlarm()) !== null) return;
    await (dueAt === null ? storage.deleteAll() : this.setAlarm(dueAt));
  }

  protected setAlarm(at: number): Promise<void> {
    return this.alarmClock.ringBy(at);
  }
}
