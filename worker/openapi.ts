import { createApp } from './app.ts';
import { systemRuntime } from './core/runtime.ts';

function describeApi(): object {
  const app = createApp(systemRuntime);
  app.openAPIRegistry.registerComponent('securitySchemes', 'player', {
    type: 'http',
    scheme: 'bearer',
    description: 'The token from `POST /players` or `POST /sessions`.',
  });
  app.openAPIRegistry.registerComponent('securitySchemes', 'operator', {
    type: 'http',
    scheme: 'bearer',
    description: "The Worker's `ADMIN_TOKEN` secret. These routes have no CORS.",
  });
  return app.getOpenAPI31Document({
    openapi: '3.1.0',
    info: {
      title: 'Slideboard API',
      version: '1',
      description:
        'Daily sliding puzzles, and rankings of solves that the server has replayed. Open to every origin. Ignore fields that you do not know.',
      license: { name: 'MIT' },
    },
    servers: [{ url: '/' }],
  });
}

/** Never deployed. The build runs it once and saves `/openapi.json`, which costs more CPU than a request has. */
export default { fetch: (): Response => Response.json(describeApi()) };
