import { IdParam } from '../../../../shared/contract/fields.ts';
import { MessageRequest, TurnRequest } from '../../../../shared/contract/game-requests.ts';
import { parseMoves } from '../../../../shared/engine/notation.ts';
import { digest } from '../../../platform/codes.ts';
import { spendIfLong } from '../../../platform/http/rate-limit.ts';
import { RetryHeader, retryKeyOf } from '../../../platform/http/retry-key.ts';
import { createRouter, jsonBody, problems, type Router } from '../../../platform/http/router.ts';
import { accepted, Refusal } from '../../../platform/refusal.ts';
import { checkRemark } from '../../../platform/text.ts';
import { say } from '../rules/chat.ts';
import { playTurn, resign } from '../rules/play.ts';
import { asAction, perform, REFUSALS, theGame } from './action.ts';

export const playRoutes: Router = createRouter();

playRoutes.openapi(
  {
    method: 'post',
    path: '/games/{id}/turns',
    operationId: 'playTurn',
    summary: 'Play a turn, which the server replays; it is safe to send twice',
    ...asAction,
    request: { params: IdParam, body: jsonBody(TurnRequest) },
    responses: {
      200: theGame,
      ...problems(...REFUSALS, 'too_large', 'invalid_moves', 'illegal_move', 'invalid_text'),
    },
  },
  async (c) => {
    const request = c.req.valid('json');
    const turn = { ...request, comment: checkRemark(request.comment, { toAnyone: true }) };
    await spendIfLong(c, turn.comment ?? '');
    const mark = await digest(`${turn.number}:${accepted(parseMoves(turn.moves, turn.notation))}`);
    return c.json(
      await perform(c, c.req.valid('param').id, (draft, me) => playTurn(draft, me, turn, mark)),
      200,
    );
  },
);

playRoutes.openapi(
  {
    method: 'post',
    path: '/games/{id}/resignation',
    operationId: 'resignGame',
    summary: 'Resign for the whole team',
    ...asAction,
    request: { params: IdParam },
  },
  async (c) => c.json(await perform(c, c.req.valid('param').id, resign), 200),
);

playRoutes.openapi(
  {
    method: 'post',
    path: '/games/{id}/messages',
    operationId: 'sendMessage',
    summary:
      "Write to everyone in the game, or to one's own team. With no retry key, the same again within a minute is sent once",
    ...asAction,
    request: { params: IdParam, headers: RetryHeader, body: jsonBody(MessageRequest) },
    responses: { 200: theGame, ...problems(...REFUSALS, 'invalid_text') },
  },
  async (c) => {
    const { to, text: typed } = c.req.valid('json');
    const text = checkRemark(typed);
    if (!text) throw new Refusal('invalid_text', 'This message is empty.');
    await spendIfLong(c, text);
    const key = retryKeyOf(c.req);
    const mark = { digest: await digest(JSON.stringify([to, text, key])), keyed: !!key };
    return c.json(
      await perform(c, c.req.valid('param').id, (draft, me) => say(draft, me, { to, text }, mark)),
      200,
    );
  },
);
