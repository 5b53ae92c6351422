// What a token that can only play may do, for every route that takes a player's token. A new one must be listed here.
import { expect, test } from 'vitest';
import describer from '../../worker/openapi.ts';
import { createWorld, dump, expectProblem } from './world.ts';

const ALLOWED = `getToday getMe signOut getMySolve startPuzzle submitScore finishPuzzle
  getMyLeagues getMembers exportLeagueRanking joinLeague createRoom
  createGame arrangeGame deleteGame openOffer withdrawOffer invite remindInvited withdrawInvitation joinGame leaveGame
  removePlayer startGame playTurn resignGame sendMessage markNoticesRead
  getGame getGameRecord getGames getGamesStatus getMyGames getNotices
  getDailyRanking getWeeklyRanking getMonthlyRanking getAllTimeRanking getArchive getDigest getDigestFeed getDraw
  getPlayerStats getSolve getRatingRanking getChallenge voidChallenges getFriends addFriend removeFriend`.split(
  /\s+/,
);

const REFUSED = `renameMe deleteMe exportMe replaceRecoveryCode mergePlayer
  getSessions signInSite signOutOthers endSession createLink beginPasskey addPasskey getPasskeys removePasskey
  createLeague renameLeague leaveLeague removeMember readmitMember`.split(/\s+/);

const { paths } = await describer.fetch().json();
const routes = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods)
    .filter(([, { security = [] }]) => security.some((scheme) => 'player' in scheme))
    .map(([method, { operationId }]) => [
      operationId,
      method.toUpperCase(),
      path.replace('/api/v1', '').replace(/{\w+}/g, '1'),
    ]),
);

test("every route that takes a player's token says whether one that can only play will do", () => {
  expect(routes.map(([name]) => name).sort()).toEqual([...ALLOWED, ...REFUSED].sort());
});

test.each(routes)('%s, for a token that can only play', async (name, method, path) => {
  const world = await createWorld();
  const owner = await world.player();
  const site = (await world.post('/sessions/site', owner, { site: 'https://blog.test' })).body;
  const before = await dump();
  const { status, body, headers } = await world.call(method, path, { as: site });
  if (REFUSED.includes(name)) {
    expectProblem({ status, body, headers }, 403, 'forbidden', /only play/);
    expect(await dump()).toEqual(before);
    expect((await world.call(method, path, { as: owner })).body.detail ?? '').not.toMatch(/only play/);
  } else {
    const asOwner = await world.call(method, path, { as: owner });
    expect([status, body.code === 'forbidden']).toEqual([asOwner.status, false]);
  }
});

const moderated = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods)
    .filter(([, { security = [] }]) => path.startsWith('/admin') || security.some((way) => 'operator' in way))
    .map(([method]) => [method.toUpperCase(), path.replace('/api/v1', '').replace(/{\w+}/g, 'mini')]),
);

test("no route of the console opens to a player's token, or to none", async () => {
  const world = await createWorld();
  const player = await world.player();
  expect(moderated.length).toBeGreaterThan(40);
  for (const [method, path] of moderated)
    for (const as of [player, undefined])
      expect((await world.call(method, path, { as })).status, path).toBe(401);
});
