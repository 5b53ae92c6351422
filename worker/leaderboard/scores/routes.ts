import { LeagueQuery } from '../../../shared/contract/leagues.ts';
import { PuzzleParam } from '../../../shared/contract/puzzles.ts';
import {
  OwnSolve,
  Score,
  ScoreRequest,
  Solve,
  SolveParam,
  Start,
  StartQuery,
} from '../../../shared/contract/scores.ts';
import { spendIfLong } from '../../platform/http/rate-limit.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { asReader, asViewer } from '../../players/identity/auth.ts';
import { STRANGER } from '../../players/identity/names.ts';
import { checkSolve, startPuzzle, storeScore } from './rules.ts';
import { readOwnSolve, readSolve } from './solves.ts';

export const routes: Router = createRouter();
const tags = ['Scores'];
const refusals = [
  'invalid_request',
  'unauthorized',
  'banned',
  'forbidden',
  'not_found',
  'switched_off',
  'puzzle_closed',
  'rate_limited',
] as const;

routes.openapi(
  {
    method: 'post',
    path: '/puzzles/{id}/start',
    operationId: 'startPuzzle',
    summary: "Start the player's clock; only the first call counts",
    tags,
    ...asReader,
    request: { params: PuzzleParam, query: StartQuery },
    responses: { 200: jsonReply(Start, 'When the clock started'), ...problems(...refusals) },
  },
  async (c) =>
    c.json(
      await startPuzzle(
        c.get('services'),
        c.get('player'),
        c.req.valid('param').id,
        c.req.valid('query').lateMs,
      ),
      200,
    ),
);

routes.openapi(
  {
    method: 'post',
    path: '/puzzles/{id}/scores',
    operationId: 'submitScore',
    summary: 'Submit a solve, which the server replays; it is safe to send twice',
    description:
      'Only the shortest solve is ranked. The server keeps up to five: the first, the shortest ' +
      'three, and the one that first earned the present points. In a contest only the first is ' +
      'stored, and it needs a start.',
    tags,
    ...asReader,
    request: { params: PuzzleParam, query: LeagueQuery, body: jsonBody(ScoreRequest) },
    responses: {
      200: jsonReply(Score, 'A repeat, or no improvement: nothing was stored'),
      201: jsonReply(Score, 'A first solve or an improvement'),
      ...problems(...refusals, 'too_large', 'invalid_moves', 'illegal_move', 'not_solved'),
    },
  },
  async (c) => {
    const { id } = c.req.valid('param');
    const body = c.req.valid('json');
    const league = body.league ?? c.req.valid('query').league;
    const solve = await checkSolve(c.get('services'), c.get('player'), id, { ...body, league });
    await spendIfLong(c, solve.moves);
    const { score, stored } = await storeScore(c.get('services'), c.get('player'), solve);
    return c.json(score, stored ? 201 : 200);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/puzzles/{id}/scores/me',
    operationId: 'getMySolve',
    summary: "The player's own best solve, with its moves",
    tags,
    ...asReader,
    request: { params: PuzzleParam },
    responses: {
      200: jsonReply(OwnSolve, 'The solve'),
      ...problems('invalid_request', 'unauthorized', 'banned', 'forbidden', 'not_found'),
    },
  },
  async (c) =>
    c.json(
      await readOwnSolve(c.get('services'), {
        puzzle: c.req.valid('param').id,
        player: c.var.player.id,
        viewer: c.var.player.edition ?? STRANGER,
      }),
      200,
    ),
);

routes.openapi(
  {
    method: 'get',
    path: '/puzzles/{id}/scores/{playerId}',
    operationId: 'getSolve',
    summary: "Any player's best solve of a closed puzzle, with its moves",
    tags,
    ...asViewer,
    request: { params: SolveParam },
    responses: {
      200: jsonReply(Solve, 'The solve'),
      ...problems('invalid_request', 'unauthorized', 'forbidden', 'not_found'),
    },
  },
  async (c) => {
    const { id: puzzle, playerId: player } = c.req.valid('param');
    return c.json(await readSolve(c.get('services'), { puzzle, player, viewer: c.var.viewer }), 200);
  },
);
