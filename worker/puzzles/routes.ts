import { createRoute } from '@hono/zod-openapi';
import type { Context } from 'hono';
import {
  DailyPuzzle,
  DailyQuery,
  PracticePuzzle,
  PracticeQuery,
  PuzzleParam,
  Verified,
  VerifyRequest,
} from '../../shared/contract/puzzles.ts';
import { verify } from '../../shared/engine/replay.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import { today } from '../core/calendar.ts';
import { randomCode } from '../core/codes.ts';
import { accepted } from '../core/refusal.ts';
import { type AppEnv, createRouter, jsonBody, jsonReply, problems, type Router } from '../http/router.ts';
import { findPuzzle, freshUntil, presentPuzzle, puzzleId } from './rules.ts';

export const routes: Router = createRouter();
const tags = ['Puzzles'];
const puzzleReplies = {
  200: jsonReply(DailyPuzzle, 'The puzzle'),
  ...problems('invalid_request', 'not_found'),
};

async function publish(c: Context<AppEnv>, id: string, latest: number = Infinity): Promise<DailyPuzzle> {
  const services = c.get('services');
  const puzzle = await findPuzzle(services, id);
  const now = services.runtime.now();
  c.set('freshUntil', Math.min(freshUntil(puzzle, now), latest));
  return presentPuzzle(puzzle, now);
}

routes.openapi(
  createRoute({
    method: 'get',
    path: '/puzzles/daily',
    operationId: 'getDailyPuzzle',
    summary: "Today's puzzle, or a past day's",
    tags,
    request: { query: DailyQuery },
    responses: puzzleReplies,
  }),
  async (c) => {
    const day = today(c.get('services'));
    const { date = day.date, difficulty } = c.req.valid('query');
    return c.json(await publish(c, puzzleId(date, difficulty), day.endsAt), 200);
  },
);

routes.openapi(
  createRoute({
    method: 'get',
    path: '/puzzles/practice',
    operationId: 'getPracticePuzzle',
    summary: 'An unranked board of any size, the same for the same query',
    tags,
    request: { query: PracticeQuery },
    responses: { 200: jsonReply(PracticePuzzle, 'The board'), ...problems('invalid_request') },
  }),
  (c) => {
    const { seed = randomCode(c.get('services').runtime, 10), ...options } = c.req.valid('query');
    const { width, height, tiles } = scramble({ seed, ...options });
    return c.json({ seed, width, height, tiles: [...tiles] }, 200);
  },
);

routes.openapi(
  createRoute({
    method: 'get',
    path: '/puzzles/{id}',
    operationId: 'getPuzzle',
    summary: 'A daily puzzle by its id',
    tags,
    request: { params: PuzzleParam },
    responses: puzzleReplies,
  }),
  async (c) => c.json(await publish(c, c.req.valid('param').id), 200),
);

routes.openapi(
  createRoute({
    method: 'post',
    path: '/verify',
    operationId: 'verifyMoves',
    summary: 'Replay a move list on any board, and store nothing',
    tags,
    request: { body: jsonBody(VerifyRequest) },
    responses: {
      200: jsonReply(Verified, 'The moves solve the board'),
      ...problems('invalid_request', 'too_large', 'invalid_moves', 'illegal_move', 'not_solved'),
    },
  }),
  (c) => {
    const { board, moves, notation } = c.req.valid('json');
    return c.json({ solved: true as const, moveCount: accepted(verify(board, moves, notation)).length }, 200);
  },
);
