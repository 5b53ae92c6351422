import type { Env, Runtime, Services } from './core/services.ts';
import { Database } from './db/database.ts';

/** For a request, a scheduled run or a Durable Object. */
export function servicesFor(
  runtime: Runtime,
  env: Env,
  context: Pick<ExecutionContext, 'waitUntil'>,
): Services {
  return {
    runtime,
    env,
    db: new Database(env.DB, runtime),
    defer: (work) =>
      context.waitUntil(
        work.catch((error: Error) =>
          console.error({ event: 'deferred_work_failed', message: error.message }),
        ),
      ),
  };
}
