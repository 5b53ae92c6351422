/**
 * The only way in which a Durable Object sets its alarm. It only ever moves the alarm earlier, so a handler
 * must expect to be early, and ask for its next alarm each time that it runs.
 */
export class AlarmClock {
  /** Calls take turns. Otherwise two could read the same alarm, and the later instant replace the earlier. */
  private lastCall: Promise<void> = Promise.resolve();

  constructor(private readonly storage: DurableObjectStorage) {}

  /** Makes sure that the alarm rings by `at`, or at once if that has passed. */
  ringBy(at: number): Promise<void> {
    const set = (): Promise<void> => this.set(at);
    this.lastCall = this.lastCall.then(set, set);
    return this.lastCall;
  }

  private async set(at: number): Promise<void> {
    const pending = (await this.storage.getAlarm()) ?? Infinity;
    // The runtime's own clock, since that is the one that it compares with.
    const now = Date.now();
    // Moving an alarm writes a row. But one that is overdue may have used up its retries, so it is set again.
    if (pending > now && pending <= at) return;
    // The runtime moves a past instant to the present, and drops an alarm for the instant of the one that is
    // running (workerd #6866).
    await this.storage.setAlarm(Math.max(now + 1, Math.min(pending, at)));
  }
}
