import { createRoute } from '@hono/zod-openapi';
import { PlayerScores, Repeats, ScoreChange, ScoreParam } from '../../shared/contract/admin.ts';
import { IdParam, PageQuery } from '../../shared/contract/fields.ts';
import { PuzzleParam } from '../../shared/contract/puzzles.ts';
import { forgetReplies } from '../http/cache.ts';
import { asOperator } from '../http/operator.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../http/router.ts';
import { findPuzzle } from '../puzzles/index.ts';
import { listRepeats, listScores, setHidden } from './moderation.ts';

export const adminRoutes: Router = createRouter();
const refusals = problems('invalid_request', 'not_found');

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/players/{id}/scores',
    operationId: 'getStoredScores',
    summary: "A player's stored scores, with their moves",
    ...asOperator,
    request: { params: IdParam, query: PageQuery },
    responses: { 200: jsonReply(PlayerScores, 'A page'), ...refusals },
  }),
  async (c) =>
    c.json(await listScores(c.get('services'), c.req.valid('param').id, c.req.valid('query')), 200),
);

adminRoutes.openapi(
  createRoute({
    method: 'patch',
    path: '/players/{id}/scores/{scoreId}',
    operationId: 'changeScore',
    summary: 'Hide or restore a score',
    ...asOperator,
    request: { params: ScoreParam, body: jsonBody(ScoreChange) },
    responses: { 204: { description: 'Every ranking has followed' }, ...refusals },
  }),
  async (c) => {
    const { id, scoreId } = c.req.valid('param');
    await setHidden(
      c.get('services'),
      { player: id, id: scoreId, edition: null },
      c.req.valid('json').hidden,
    );
    forgetReplies(c.get('services'));
    return c.body(null, 204);
  },
);

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/puzzles/{id}/repeats',
    operationId: 'getRepeats',
    summary: 'Move lists that more than one player has sent',
    ...asOperator,
    request: { params: PuzzleParam, query: PageQuery },
    responses: { 200: jsonReply(Repeats, 'A page'), ...refusals },
  }),
  async (c) => {
    const { id } = await findPuzzle(c.get('services'), c.req.valid('param').id);
    return c.json(await listRepeats(c.get('services'), id, c.req.valid('query')), 200);
  },
);
