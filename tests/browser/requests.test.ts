import { expect, test } from 'vitest';
import { COSTS } from '../../worker/console/usage/estimate.ts';
import { countRequests } from '../support/count-requests.ts';

test("a returning player's play takes at most 7 requests, and the operator's estimate is not too low", async () => {
  const { newcomer, returning, improvement, inLeague } = await countRequests();
  const { newPlayers, starts, solves, improvements, leagueSolves } = COSTS;
  const play = starts.requests + solves.requests;
  expect(returning).toContain('OPTIONS /api/v1/today');
  expect(play).toBeLessThanOrEqual(7);
  for (const [requests, most] of [
    [returning, play],
    [newcomer, play + newPlayers.requests],
    [improvement, improvements.requests],
    [inLeague, play + leagueSolves.requests],
  ])
    expect(requests.length, requests.join('\n')).toBeLessThanOrEqual(most);
});
