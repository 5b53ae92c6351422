import { eq } from 'drizzle-orm';
import {
  Challenge,
  ChallengeParam,
  FriendParam,
  FriendRequest,
  Friends,
} from '../../../shared/contract/friends.ts';
import { PlayerName } from '../../../shared/contract/players.ts';
import { exported, instantOf } from '../../platform/db/export.ts';
import type { Feature } from '../../platform/feature.ts';
import { createRouter, jsonBody, jsonReply, problems } from '../../platform/http/router.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { enrol } from '../../players/admission/queries.ts';
import { assertAtHome } from '../../players/admission/rules.ts';
import { asReader, assertActive, asViewer } from '../../players/identity/auth.ts';
import { STRANGER } from '../../players/identity/names.ts';
import type { SignedIn } from '../../players/identity/sessions.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { noSuchChallenge, readChallenge } from './challenges.ts';
import {
  deleteFriendship,
  FRIENDS_ERASURES,
  insertFriendship,
  MAX_FRIENDS,
  mergingFriends,
  selectFriends,
  selectFriendship,
  updateVoidedAt,
} from './queries.ts';
import { friendships } from './tables.ts';

const routes = createRouter();
const tags = ['Friends'];

async function befriend(services: Services, caller: SignedIn, code: string): Promise<PlayerName> {
  const {
    player: friend,
    puzzle,
    voidedAt,
  } = await readChallenge(services, code, caller.edition ?? STRANGER);
  const edition = puzzle.edition ?? MAIN;
  assertAtHome(caller, edition);
  if (friend.id === caller.id) throw new Refusal('conflict', "This is the player's own challenge.");
  const pair = { player: caller.id, friend: friend.id, edition };
  const [[state]] = await services.db.write(
    [...enrol(caller), insertFriendship({ ...pair, voidedAt })],
    [selectFriendship(pair)],
  );
  assertActive(state);
  if (state.exists) return friend;
  if (Math.max(state.mine, state.theirs) < MAX_FRIENDS) throw noSuchChallenge();
  const full = state.mine >= MAX_FRIENDS ? 'This player' : 'The other player';
  throw new Refusal(
    'conflict',
    `${full} has ${MAX_FRIENDS} friends, which is the most, and must remove one first.`,
  );
}

routes.openapi(
  {
    method: 'get',
    path: '/challenges/{code}',
    operationId: 'getChallenge',
    summary: 'Who shared a result, on which puzzle, and their best there',
    description:
      'To share a result, add `slideboard=CODE` to the query of a page that has the daily element. ' +
      'The answer is 404 alike for a code that is mangled or voided, and for a player who is ' +
      'hidden, banned or erased. A code follows a merge, unless the other player has voided their ' +
      'links more recently.',
    tags,
    ...asViewer,
    request: { params: ChallengeParam },
    responses: {
      200: jsonReply(Challenge, 'The challenge'),
      ...problems('invalid_request', 'unauthorized', 'not_found', 'switched_off'),
    },
  },
  async (c) => {
    const { player, puzzle, result } = await readChallenge(
      c.var.services,
      c.req.valid('param').code,
      c.var.viewer,
    );
    return c.json({ player, puzzle, result }, 200);
  },
);

routes.openapi(
  {
    method: 'delete',
    path: '/players/me/challenges',
    operationId: 'voidChallenges',
    summary: 'Void every challenge that the player has shared; their friends stay',
    tags,
    ...asReader,
    responses: {
      204: { description: 'Each result has a new `challenge`' },
      ...problems('unauthorized', 'banned'),
    },
  },
  async (c) => {
    await c.var.services.db.all(updateVoidedAt({ player: c.var.player.id }));
    return c.body(null, 204);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/players/me/friends',
    operationId: 'getFriends',
    summary: "The player's friends, oldest friendship first",
    tags,
    ...asReader,
    responses: { 200: jsonReply(Friends, `Up to ${MAX_FRIENDS}`), ...problems('unauthorized', 'banned') },
  },
  async (c) => {
    const { id: player, edition } = c.var.player;
    return c.json(
      {
        friends: await c.var.services.db.all(
          selectFriends({ player, edition: edition ?? MAIN, viewer: edition ?? STRANGER }),
        ),
      },
      200,
    );
  },
);

routes.openapi(
  {
    method: 'post',
    path: '/players/me/friends',
    operationId: 'addFriend',
    summary: 'Make the player and whoever shared a challenge friends of each other; it is safe to send twice',
    tags,
    ...asReader,
    request: { body: jsonBody(FriendRequest) },
    responses: {
      200: jsonReply(PlayerName, 'The friend'),
      ...problems(
        'invalid_request',
        'unauthorized',
        'banned',
        'forbidden',
        'not_found',
        'switched_off',
        'conflict',
      ),
    },
  },
  async (c) => c.json(await befriend(c.var.services, c.var.player, c.req.valid('json').challenge), 200),
);

routes.openapi(
  {
    method: 'delete',
    path: '/players/me/friends/{playerId}',
    operationId: 'removeFriend',
    summary: 'End a friendship, for both',
    tags,
    ...asReader,
    request: { params: FriendParam },
    responses: {
      204: { description: 'They are not friends' },
      ...problems('invalid_request', 'unauthorized', 'banned'),
    },
  },
  async (c) => {
    await c.var.services.db.all(
      deleteFriendship({ player: c.var.player.id, friend: c.req.valid('param').playerId }),
    );
    return c.body(null, 204);
  },
);

export const friendsFeature: Feature = {
  routes,
  playerData: {
    exports: {
      friends: exported({
        table: friendships,
        mine: (player) => eq(friendships.playerId, player),
        order: [friendships.friendId],
        fields: { id: friendships.friendId, since: instantOf(friendships.createdAt) },
      }),
    },
    erase: (player) => FRIENDS_ERASURES.map((erase) => erase({ player })),
    merge: mergingFriends,
  },
};
