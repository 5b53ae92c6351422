import { EditionQuery, IdParam } from '../../../shared/contract/fields.ts';
import { MemberParam } from '../../../shared/contract/leagues.ts';
import { forgetReplies } from '../../platform/http/cache.ts';
import type { Router } from '../../platform/http/router.ts';
import { createRouter, problems } from '../../platform/http/router.ts';
import { assertRankable } from '../../players/admission/rules.ts';
import { asOwner, asOwnerOrReader, asReader } from '../../players/identity/auth.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { join, leave, readmit, remove } from './membership.ts';
import { orEditor } from './owner.ts';
import { assertOwner } from './rules.ts';

export const membershipRoutes: Router = createRouter();
const common = {
  tags: ['Leagues'],
  responses: {
    204: { description: 'Done' },
    ...problems('invalid_request', 'unauthorized', 'forbidden', 'banned', 'not_found', 'conflict'),
  },
};

membershipRoutes.openapi(
  {
    method: 'put',
    path: '/leagues/{id}/members/me',
    operationId: 'joinLeague',
    summary: "Join a league, with today's solves",
    ...common,
    ...asReader,
    request: { params: IdParam, query: EditionQuery },
  },
  async (c) => {
    const { services, player } = c.var;
    const { edition = player.edition ?? MAIN } = c.req.valid('query');
    await assertRankable(services, player, { edition });
    await join(services, player, c.req.valid('param').id, edition);
    forgetReplies(services);
    return c.body(null, 204);
  },
);

membershipRoutes.openapi(
  {
    method: 'delete',
    path: '/leagues/{id}/members/me',
    operationId: 'leaveLeague',
    summary: 'Leave a league, and take every solve out of it',
    ...common,
    ...asOwnerOrReader,
    request: { params: IdParam },
  },
  async (c) => {
    await leave(c.get('services'), { league: c.req.valid('param').id, player: c.get('player').id });
    forgetReplies(c.get('services'));
    return c.body(null, 204);
  },
);

for (const [method, operationId, summary, act] of [
  ['delete', 'removeMember', 'Remove a member and keep them out, as the owner', remove],
  ['put', 'readmitMember', 'Let a removed member back in, as the owner', readmit],
] as const) {
  membershipRoutes.openapi(
    {
      method,
      path: '/leagues/{id}/members/{playerId}',
      operationId,
      summary,
      ...common,
      ...orEditor(asOwner),
      request: { params: MemberParam },
    },
    async (c) => {
      const { id: league, playerId: player } = c.req.valid('param');
      await assertOwner(c.get('services'), league, c.var.owner);
      await act(c.get('services'), { league, player });
      forgetReplies(c.get('services'));
      return c.body(null, 204);
    },
  );
}
