import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import { createApp } from './app.ts';
import { routesForPlay } from './openapi-play.ts';
import { systemRuntime } from './platform/runtime.ts';

/** What no single route can say. `/reference` shows it first, and knows no Markdown but what is used here. */
const GUIDE = `Daily sliding puzzles, and rankings of solves that the server has replayed. Open to every origin. Ignore fields that you do not know.

## Boards and moves

A board is \`{width, height, tiles}\`. Its tiles are in row order, with 0 for the blank. It is solved when they count up from 1 and the blank is last, at the bottom right. A solved 3×3 board is \`[1, 2, 3, 4, 5, 6, 7, 8, 0]\`.

A move says where the blank goes: \`U\`, \`D\`, \`L\` or \`R\`. The blank never wraps to another row. So \`RR\` solves \`[1, 2, 3, 4, 5, 6, 0, 7, 8]\`. With \`"notation": "tile"\`, a move says where the tile goes instead. \`POST /api/v1/verify\` tries moves on any board, and stores nothing.

## From nothing to a ranked score

1. \`POST /api/v1/players\` creates a player. Keep the \`token\` and the \`recoveryCode\`, which are shown only once. Send \`Authorization: Bearer TOKEN\` from then on.
2. \`GET /api/v1/puzzles/daily\` gives today's puzzle, with its \`id\` and its \`tiles\`.
3. \`POST /api/v1/puzzles/{id}/start\` starts the player's clock. Call it when they first see the tiles. Without it, a solve ranks by moves but not by time.
4. \`POST /api/v1/puzzles/{id}/scores\` takes \`{"moves": "…"}\`, which must end on the solved board. It gives the \`points\` and the \`rank\`. A player may submit again, and their fewest moves count.
5. \`GET /api/v1/rankings/daily\` gives the ranking.

On another device, begin with \`POST /api/v1/sessions\`, which takes the recovery code and gives a token. For a league, call \`POST /api/v1/leagues\` once, and pass its id as \`league\` in steps 4 and 5.`;

const TOKENS = {
  player:
    'The token from `POST /players` or `POST /sessions`. To play in an edition, a JWT from its host will do.',
  operator: "The Worker's `ADMIN_TOKEN` secret. These routes have no CORS.",
  editor: "An edition's editor key, which the operator hands out.",
};

function describeApi(title: string, routes: RouteConfig[]): object {
  const app = new OpenAPIHono();
  for (const route of routes) app.openAPIRegistry.registerPath(route);
  const used = new Set(routes.flatMap(({ security = [] }) => security.flatMap(Object.keys)));
  for (const [name, description] of Object.entries(TOKENS).filter(([name]) => used.has(name)))
    app.openAPIRegistry.registerComponent('securitySchemes', name, {
      type: 'http',
      scheme: 'bearer',
      description,
    });
  return app.getOpenAPI31Document({
    openapi: '3.1.0',
    info: {
      title,
      version: '1',
      description: GUIDE,
      license: { name: 'MIT' },
    },
    servers: [{ url: '/' }],
  });
}

/** Never deployed. The build runs it and saves both documents, which cost more CPU than a request has. */
export default {
  fetch(request?: Request): Response {
    const { descriptions } = createApp(systemRuntime);
    return Response.json(
      request?.url.endsWith('/openapi-play.json')
        ? describeApi('Slideboard API for playing', routesForPlay(descriptions))
        : describeApi('Slideboard API', descriptions),
    );
  },
};
