import { IdParam } from '../../../shared/contract/fields.ts';
import { PuzzleParam } from '../../../shared/contract/puzzles.ts';
import {
  Archive,
  ArchiveQuery,
  PlayerStats,
  PlayerStatsQuery,
  PuzzleStats,
  PuzzleStatsQuery,
} from '../../../shared/contract/statistics.ts';
import type { Feature } from '../../platform/feature.ts';
import { createRouter, jsonReply, problems } from '../../platform/http/router.ts';
import { asViewer } from '../../players/identity/auth.ts';
import { keepBriefly } from '../../puzzles/daily/routes.ts';
import { readArchive } from './archive.ts';
import type { RacesOf } from './player.ts';
import { readPlayerStats } from './player.ts';
import { readPuzzleStats } from './puzzle.ts';

const routes = createRouter();
const tags = ['Statistics'];
const refusals = problems('invalid_request', 'not_found');
const viewersRefusals = { ...refusals, ...problems('unauthorized') };

routes.openapi(
  {
    method: 'get',
    path: '/puzzles/{id}/stats',
    operationId: 'getPuzzleStats',
    summary: 'How many moves the players of a puzzle took',
    tags,
    request: { params: PuzzleParam, query: PuzzleStatsQuery },
    responses: { 200: jsonReply(PuzzleStats, 'Up to 5 s old, unless asked with `player`'), ...refusals },
  },
  async (c) => {
    const query = c.req.valid('query');
    if (!query.player) await keepBriefly(c);
    return c.json(await readPuzzleStats(c.get('services'), c.req.valid('param').id, query), 200);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/puzzles',
    operationId: 'getArchive',
    summary: 'The archive: past puzzles, newest first, each with its leaders',
    tags: ['Puzzles'],
    ...asViewer,
    request: { query: ArchiveQuery },
    responses: { 200: jsonReply(Archive, 'A page, up to 5 s old'), ...viewersRefusals },
  },
  async (c) => {
    await keepBriefly(c, c.req.valid('query').edition);
    return c.json(await readArchive(c.get('services'), c.req.valid('query'), c.var.viewer), 200);
  },
);

export function statisticsFeature(racesOf: RacesOf): Feature {
  const playerRoutes = createRouter();
  playerRoutes.openapi(
    {
      method: 'get',
      path: '/players/{id}',
      operationId: 'getPlayerStats',
      summary: "A player's public record: streaks, bests, and a page of their history",
      tags,
      ...asViewer,
      request: { params: IdParam, query: PlayerStatsQuery },
      responses: { 200: jsonReply(PlayerStats, 'The record'), ...viewersRefusals },
    },
    async (c) =>
      c.json(
        await readPlayerStats(
          c.get('services'),
          c.req.valid('param').id,
          c.req.valid('query'),
          c.var.viewer,
          racesOf,
        ),
        200,
      ),
  );

  return { routes: playerRoutes.mountAt('', routes) };
}
