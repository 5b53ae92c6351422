import { DurableObject } from 'cloudflare:workers';
import { features } from './features.ts';
import { systemRuntime } from './platform/runtime.ts';
import type { Env, Services } from './platform/services.ts';
import { servicesFor } from './platform/services.ts';

const FINISHED_KEY = 'finishedAt';

/** Every feature's hourly work. One that fails stops no other, and its error is thrown at the end. */
export async function runUpkeep(services: Services): Promise<void> {
  const jobs = await Promise.allSettled(features.map((feature) => feature.upkeep?.(services)));
  // One at a time, so that each knows how many queries are left.
  for (const feature of features) jobs.push(...(await Promise.allSettled([feature.spareWork?.(services)])));
  for (const job of jobs) if (job.status === 'rejected') throw job.reason;
}

/** Does the hourly job. A cron run has 10 ms of CPU, and an object 30 s. */
export class Upkeep extends DurableObject<Env> {
  async run(): Promise<void> {
    await runUpkeep(servicesFor(systemRuntime, this.env, this.ctx));
    this.ctx.storage.kv.put(FINISHED_KEY, systemRuntime.now());
  }

  /** When the job last came to its end with no error. */
  async finishedAt(): Promise<number | null> {
    return this.ctx.storage.kv.get<number>(FINISHED_KEY) ?? null;
  }
}
