import { createRoute } from '@hono/zod-openapi';
import { PuzzleParam } from '../../shared/contract/puzzles.ts';
import { Score, ScoreRequest, Start } from '../../shared/contract/scores.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../http/router.ts';
import { asPlayer } from '../players/index.ts';
import { startPuzzle, submitScore } from './rules.ts';

export const routes: Router = createRouter();
const tags = ['Scores'];
const refusals = [
  'invalid_request',
  'unauthorized',
  'banned',
  'not_found',
  'puzzle_closed',
  'rate_limited',
] as const;

routes.openapi(
  createRoute({
    method: 'post',
    path: '/puzzles/{id}/start',
    operationId: 'startPuzzle',
    summary: "Start the player's clock; only the first call counts",
    tags,
    ...asPlayer,
    request: { params: PuzzleParam },
    responses: { 200: jsonReply(Start, 'When the clock started'), ...problems(...refusals) },
  }),
  async (c) => c.json(await startPuzzle(c.get('services'), c.get('player').id, c.req.valid('param').id), 200),
);

routes.openapi(
  createRoute({
    method: 'post',
    path: '/puzzles/{id}/scores',
    operationId: 'submitScore',
    summary: 'Submit a solve, which the server replays; it is safe to send twice',
    tags,
    ...asPlayer,
    request: { params: PuzzleParam, body: jsonBody(ScoreRequest) },
    responses: {
      200: jsonReply(Score, 'A repeat, or no improvement: nothing was stored'),
      201: jsonReply(Score, 'A first solve or an improvement'),
      ...problems(...refusals, 'too_large', 'invalid_moves', 'illegal_move', 'not_solved'),
    },
  }),
  async (c) => {
    const { id } = c.req.valid('param');
    const { score, stored } = await submitScore(
      c.get('services'),
      c.get('player').id,
      id,
      c.req.valid('json'),
    );
    return c.json(score, stored ? 201 : 200);
  },
);
