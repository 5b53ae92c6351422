import { Draw, DrawQuery, Entrants } from '../../../shared/contract/contests.ts';
import { PuzzleParam } from '../../../shared/contract/puzzles.ts';
import { createRouter, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { asViewer } from '../../players/identity/auth.ts';
import { findPuzzle } from '../../puzzles/daily/days.ts';
import { keepBriefly } from '../../puzzles/daily/routes.ts';
import { listEntrants, readDraw } from './draw.ts';

export const routes: Router = createRouter();
routes.openapi(
  {
    method: 'get',
    path: '/puzzles/{id}/draw',
    operationId: 'getDraw',
    summary: "A contest's draw: the hash of its secret, and once it has closed the secret and the order",
    tags: ['Puzzles'],
    ...asViewer,
    request: { params: PuzzleParam, query: DrawQuery },
    responses: {
      200: jsonReply(Draw, 'The draw. Once closed, it may be 5 s old'),
      ...problems('invalid_request', 'unauthorized', 'not_found', 'switched_off'),
    },
  },
  async (c) => {
    const { services } = c.var;
    const puzzle = await findPuzzle(services, c.req.valid('param').id);
    const draw = await readDraw(services, puzzle, c.req.valid('query').limit, c.var.viewer);
    if (draw.secret) await keepBriefly(c, puzzle.edition);
    return c.json(draw, 200);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/puzzles/{id}/entrants',
    operationId: 'getEntrants',
    summary: "A closed contest's entrants, with which anyone can check its draw",
    tags: ['Puzzles'],
    request: { params: PuzzleParam },
    responses: {
      200: jsonReply(Entrants, 'The whole list'),
      ...problems('invalid_request', 'forbidden', 'not_found', 'switched_off'),
    },
  },
  async (c) => {
    const { services } = c.var;
    return c.json(await listEntrants(services, await findPuzzle(services, c.req.valid('param').id)), 200);
  },
);
