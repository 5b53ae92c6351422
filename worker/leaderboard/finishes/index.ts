import { eq } from 'drizzle-orm';
import { PuzzleParam } from '../../../shared/contract/puzzles.ts';
import { Finish, FinishRequest } from '../../../shared/contract/scores.ts';
import { exported, instantOf } from '../../platform/db/export.ts';
import type { Feature } from '../../platform/feature.ts';
import { createRouter, jsonBody, jsonReply, problems } from '../../platform/http/router.ts';
import { asReader } from '../../players/identity/auth.ts';
import { deleteFinishes, moveFinishes } from './queries.ts';
import { finishPuzzle } from './rules.ts';
import { finishes } from './tables.ts';

const routes = createRouter();

routes.openapi(
  {
    method: 'post',
    path: '/puzzles/{id}/finishes',
    operationId: 'finishPuzzle',
    summary: 'Keep the streak with a solve that is not ranked, until a day after the puzzle closes',
    tags: ['Scores'],
    ...asReader,
    request: { params: PuzzleParam, body: jsonBody(FinishRequest) },
    responses: {
      200: jsonReply(Finish, 'The finish that the player had already: nothing was stored'),
      201: jsonReply(Finish, 'The finish'),
      ...problems(
        'invalid_request',
        'unauthorized',
        'banned',
        'forbidden',
        'not_found',
        'puzzle_closed',
        'rate_limited',
        'too_large',
        'invalid_moves',
        'illegal_move',
        'not_solved',
      ),
    },
  },
  async (c) => {
    const { services, player } = c.var;
    const { finish, isNew } = await finishPuzzle(
      services,
      player,
      c.req.valid('param').id,
      c.req.valid('json'),
    );
    return c.json(finish, isNew ? 201 : 200);
  },
);

export const finishesFeature: Feature = {
  routes,
  playerData: {
    exports: {
      finishes: exported({
        table: finishes,
        mine: (player) => eq(finishes.playerId, player),
        order: [finishes.puzzleId],
        fields: {
          puzzleId: finishes.puzzleId,
          moveCount: finishes.moveCount,
          createdAt: instantOf(finishes.createdAt),
        },
      }),
    },
    erase: (player) => [deleteFinishes({ player })],
    merge: { step: moveFinishes },
  },
};
