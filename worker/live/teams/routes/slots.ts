import { IdParam } from '../../../../shared/contract/fields.ts';
import {
  GamePlayerParam,
  InvitationRequest,
  LinkCode,
  MAX_REQUIRED_SOLVES,
  SlotParam,
} from '../../../../shared/contract/game-requests.ts';
import { randomCode, readCode } from '../../../platform/codes.ts';
import { createRouter, jsonBody, problems, type Router } from '../../../platform/http/router.ts';
import { inviteByLink, invitePlayer, remind, withdrawInvitation } from '../rules/invitations.ts';
import { join, leave, remove } from '../rules/seats.ts';
import { candidateById } from '../storage/reads.ts';
import { asAction, findMe, perform, REFUSALS, theGame } from './action.ts';

/** 100 bits. */
const LINK_CODE_LENGTH = 20;

export const slotRoutes: Router = createRouter();

slotRoutes.openapi(
  {
    method: 'put',
    path: '/games/{id}/slots/{slot}/invitation',
    operationId: 'invite',
    summary:
      'Reserve a slot for a player or a link, as the master. In play, this replaces a player who has vanished',
    ...asAction,
    request: { params: SlotParam, body: jsonBody(InvitationRequest) },
  },
  async (c) => {
    const { db, runtime } = c.var.services;
    const { id, slot } = c.req.valid('param');
    const { playerId } = c.req.valid('json');
    const guest = playerId ? await db.first(candidateById({ id: playerId, enough: 0 })) : undefined;
    const code = randomCode(runtime, LINK_CODE_LENGTH);
    const game = await perform(c, id, (draft, me) =>
      playerId ? invitePlayer(draft, me, slot, guest) : inviteByLink(draft, me, slot, code),
    );
    return c.json(game, 200);
  },
);

for (const [method, path, operationId, summary, rule] of [
  ['post', '/reminder', 'remindInvited', "Send a player's invitation again, as the master", remind],
  ['delete', '', 'withdrawInvitation', 'Withdraw an invitation, as the master', withdrawInvitation],
] as const) {
  slotRoutes.openapi(
    {
      method,
      path: `/games/{id}/slots/{slot}/invitation${path}`,
      operationId,
      summary,
      ...asAction,
      request: { params: SlotParam },
    },
    async (c) => {
      const { id, slot } = c.req.valid('param');
      return c.json(await perform(c, id, (draft, me) => rule(draft, me, slot)), 200);
    },
  );
}

slotRoutes.openapi(
  {
    method: 'put',
    path: '/games/{id}/players/me',
    operationId: 'joinGame',
    summary: 'Accept an invitation, or take a slot of the open offer',
    ...asAction,
    request: { params: IdParam, body: jsonBody(LinkCode) },
    responses: { 200: theGame, ...problems(...REFUSALS, 'unrated') },
  },
  async (c) => {
    const code = readCode(c.req.valid('json').code ?? '');
    const me = await findMe(c, MAX_REQUIRED_SOLVES);
    return c.json(await perform(c, c.req.valid('param').id, (draft) => join(draft, me, code)), 200);
  },
);

slotRoutes.openapi(
  {
    method: 'delete',
    path: '/games/{id}/players/me',
    operationId: 'leaveGame',
    summary: 'Leave a game, or decline an invitation to it',
    ...asAction,
    request: { params: IdParam, query: LinkCode },
  },
  async (c) => {
    const code = readCode(c.req.valid('query').code ?? '');
    let hasDeclined = false;
    const game = await perform(c, c.req.valid('param').id, (draft, me) => {
      hasDeclined = leave(draft, me, code);
    });
    return c.json({ ...game, invitation: hasDeclined ? ('declined' as const) : ('closed' as const) }, 200);
  },
);

slotRoutes.openapi(
  {
    method: 'delete',
    path: '/games/{id}/players/{playerId}',
    operationId: 'removePlayer',
    summary: 'Remove a player before the start, as the master',
    ...asAction,
    request: { params: GamePlayerParam },
  },
  async (c) => {
    const { id, playerId } = c.req.valid('param');
    return c.json(await perform(c, id, (draft, me) => remove(draft, me, playerId)), 200);
  },
);
