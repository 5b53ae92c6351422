import { features } from './features.ts';
import { labelAsJson } from './platform/http/body.ts';
import { cacheReplies } from './platform/http/cache.ts';
import { dataHeaders, openToAllOrigins } from './platform/http/headers.ts';
import { answerNotFound, answerProblem } from './platform/http/problem.ts';
import { createRouter, type Router } from './platform/http/router.ts';
import type { Runtime } from './platform/runtime.ts';
import type { Env } from './platform/services.ts';
import { servicesFor } from './platform/services.ts';

export function createApp(runtime: Runtime): Router {
  const app = createRouter();
  app.use(cacheReplies(runtime), openToAllOrigins, dataHeaders, (c, next) => {
    c.set('services', servicesFor(runtime, c.env, c.executionCtx));
    return next();
  });
  app.on(['POST', 'PUT', 'PATCH'], '*', labelAsJson);

  for (const { routes, adminRoutes, pages } of features) {
    if (routes) app.route('/api/v1', routes);
    if (adminRoutes) app.route('/admin/api', adminRoutes);
    if (pages) app.route('/', pages);
  }

  app.notFound(answerNotFound);
  app.onError(answerProblem);
  return app;
}

/** The whole Worker, on a given clock and source of randomness. */
export function createWorker(runtime: Runtime, app: Router = createApp(runtime)): ExportedHandler<Env> {
  return {
    fetch: app.fetch,
    async scheduled(_, env, context): Promise<void> {
      const services = servicesFor(runtime, env, context);
      const jobs = await Promise.allSettled(features.map((feature) => feature.upkeep?.(services)));
      // One at a time, so that each knows how many queries are left.
      for (const feature of features)
        jobs.push(...(await Promise.allSettled([feature.spareWork?.(services)])));
      for (const job of jobs) if (job.status === 'rejected') throw job.reason;
    },
  };
}
