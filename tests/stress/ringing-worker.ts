// The Worker, with an object in the solver's place that only rings its alarm. Only tests bundle this entry.
import { DurableObject } from 'cloudflare:workers';
import { AlarmClock } from '../../worker/platform/alarm-clock.ts';

export { default, GameClock, RaceRoom, Upkeep, WebhookSender } from '../support/clocked-worker.ts';

const HOUR = 3_600_000;

export class Solver extends DurableObject {
  alarmClock = new AlarmClock(this.ctx.storage);

  /** The hourly job calls this. */
  wake() {}

  async ring(times) {
    this.ctx.storage.kv.put('left', times);
    await this.askAtOnceAndForLater();
  }

  left() {
    return this.ctx.storage.kv.get('left');
  }

  async alarm() {
    this.ctx.storage.kv.put('left', this.left() - 1);
    if (this.left() > 0) await this.askAtOnceAndForLater();
  }

  askAtOnceAndForLater() {
    return Promise.all([0, Date.now() + HOUR].map((at) => this.alarmClock.ringBy(at)));
  }
}
