// The Worker with a clock and a seed that a test can set. Only tests bundle this entry.
import { createWorker } from '../../worker/app.ts';
import { systemRuntime } from '../../worker/platform/runtime.ts';
import { seededBytes } from './seeded-bytes.ts';

export * from '../../worker/index.ts';

let worker = createWorker(systemRuntime);

export default {
  fetch(request, env, context) {
    const url = new URL(request.url);
    if (url.pathname !== '/clock') return worker.fetch(request, env, context);
    const offset = Number(url.searchParams.get('offset'));
    const seed = url.searchParams.get('seed');
    // In place, as the Durable Objects draw from it too.
    if (seed) systemRuntime.randomBytes = seededBytes(seed);
    // A new runtime also forgets whatever the old one kept in memory.
    worker = createWorker({ ...systemRuntime, now: () => Date.now() + offset });
    return new Response('set');
  },
  scheduled: (...call) => worker.scheduled(...call),
};
