import { Today, TodayQuery } from '../../../shared/contract/today.ts';
import type { Feature } from '../../platform/feature.ts';
import { createRouter, jsonReply, problems } from '../../platform/http/router.ts';
import { asVisitorOrReader } from '../../players/identity/auth.ts';
import { keepBriefly } from '../../puzzles/daily/routes.ts';
import { readToday } from './rules.ts';

const routes = createRouter();

routes.openapi(
  {
    method: 'get',
    path: '/today',
    operationId: 'getToday',
    summary: "Today's puzzles and, with a token, how the player stands in them",
    tags: ['Puzzles'],
    ...asVisitorOrReader,
    request: { query: TodayQuery },
    responses: {
      200: jsonReply(Today, 'Never stale with a token. Without one it may be 5 s old, and so may `now`'),
      ...problems('invalid_request', 'unauthorized', 'forbidden', 'not_found', 'switched_off'),
    },
  },
  async (c) => {
    const { services, visitor } = c.var;
    c.header('Vary', 'Authorization');
    const query = c.req.valid('query');
    if (!visitor) await keepBriefly(c, query.edition);
    return c.json(await readToday(services, visitor, query), 200);
  },
);

export const todayFeature: Feature = { routes };
