import { IdParam } from '../../../../shared/contract/fields.ts';
import { GameChange, GameRequest, OfferRequest } from '../../../../shared/contract/game-requests.ts';
import { digest, randomCode } from '../../../platform/codes.ts';
import { idOfCreation, RetryHeader } from '../../../platform/http/retry-key.ts';
import { createRouter, jsonBody, problems, type Router } from '../../../platform/http/router.ts';
import { checkRemark } from '../../../platform/text.ts';
import { addGame, changeGame } from '../change.ts';
import { readGame } from '../pages.ts';
import { openOffer, withdrawOffer } from '../rules/invitations.ts';
import { arrange, deleteGame, newGame, start } from '../rules/setup.ts';
import { asAction, findMe, perform, REFUSALS, theGame } from './action.ts';

const ID_LENGTH = 12;
const SEED_LENGTH = 20;

export const setupRoutes: Router = createRouter();

setupRoutes.openapi(
  {
    method: 'post',
    path: '/games',
    operationId: 'createGame',
    summary: 'Create a game, with the player as its master. Its settings are then fixed',
    ...asAction,
    request: { headers: RetryHeader, body: jsonBody(GameRequest) },
    responses: { 201: theGame, ...problems(...REFUSALS, 'unrated') },
  },
  async (c) => {
    const { services, player } = c.var;
    const request = c.req.valid('json');
    const settings = { ...request, type: request.teamSizes.length > 1 ? 'team' : 'zen' } as const;
    const id = await idOfCreation(c, ID_LENGTH);
    await addGame(services, id, async () =>
      newGame(id, settings, await findMe(c, 0), services.runtime.now()),
    );
    return c.json(await readGame(services, id, player.id), 201);
  },
);

setupRoutes.openapi(
  {
    method: 'patch',
    path: '/games/{id}',
    operationId: 'arrangeGame',
    summary: 'Assign the teams and the playing order, or set the handicap, as the master',
    ...asAction,
    request: { params: IdParam, body: jsonBody(GameChange) },
  },
  async (c) =>
    c.json(
      await perform(c, c.req.valid('param').id, (draft, me) => arrange(draft, me, c.req.valid('json'))),
      200,
    ),
);

setupRoutes.openapi(
  {
    method: 'delete',
    path: '/games/{id}',
    operationId: 'deleteGame',
    summary: 'Delete a game that has not started, as the master',
    ...asAction,
    request: { params: IdParam },
    responses: { 204: { description: 'The game is gone' }, ...problems(...REFUSALS) },
  },
  async (c) => {
    const { services, player } = c.var;
    await changeGame(services, c.req.valid('param').id, { act: (draft) => deleteGame(draft, player.id) });
    return c.body(null, 204);
  },
);

setupRoutes.openapi(
  {
    method: 'put',
    path: '/games/{id}/offer',
    operationId: 'openOffer',
    summary: 'Offer slots in the waiting room, as the master. It replaces any earlier offer',
    ...asAction,
    request: { params: IdParam, body: jsonBody(OfferRequest) },
    responses: { 200: theGame, ...problems(...REFUSALS, 'invalid_text') },
  },
  async (c) => {
    const request = c.req.valid('json');
    const offer = { ...request, comment: checkRemark(request.comment, { toAnyone: true }) };
    const mark = await digest(offer.comment ?? '');
    return c.json(
      await perform(c, c.req.valid('param').id, (draft, me) => openOffer(draft, me, offer, mark)),
      200,
    );
  },
);

setupRoutes.openapi(
  {
    method: 'delete',
    path: '/games/{id}/offer',
    operationId: 'withdrawOffer',
    summary: 'Withdraw the open offer, as the master',
    ...asAction,
    request: { params: IdParam },
  },
  async (c) => c.json(await perform(c, c.req.valid('param').id, withdrawOffer), 200),
);

setupRoutes.openapi(
  {
    method: 'post',
    path: '/games/{id}/start',
    operationId: 'startGame',
    summary: 'Start the game, as the master. A refusal names all that is missing',
    ...asAction,
    request: { params: IdParam },
  },
  async (c) => {
    const seed = randomCode(c.var.services.runtime, SEED_LENGTH);
    return c.json(await perform(c, c.req.valid('param').id, (draft, me) => start(draft, me, seed)), 200);
  },
);
