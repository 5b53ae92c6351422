// Moderation that only the operator does.

import { CsvQuery, PeriodParam, Repeats } from '../../../shared/contract/admin.ts';
import { IdParam, PageQuery } from '../../../shared/contract/fields.ts';
import { League, LeagueRequest } from '../../../shared/contract/leagues.ts';
import { PuzzleParam } from '../../../shared/contract/puzzles.ts';
import { assertLeague, renameLeague } from '../../leaderboard/leagues/rules.ts';
import { readCsv } from '../../leaderboard/rankings/csv.ts';
import { rankingCsvReply } from '../../leaderboard/rankings/routes.ts';
import { sendCsv } from '../../platform/http/csv.ts';
import type { Router } from '../../platform/http/router.ts';
import { createRouter, jsonBody, jsonReply, problems } from '../../platform/http/router.ts';
import { MODERATOR } from '../../players/identity/names.ts';
import { findPuzzle } from '../../puzzles/daily/days.ts';
import { asOperator } from '../guard.ts';
import { listRepeats } from './repeats.ts';

export const operatorRoutes: Router = createRouter();

operatorRoutes.openapi(
  {
    method: 'get',
    path: '/puzzles/{id}/repeats',
    operationId: 'getRepeats',
    summary: 'Move lists that more than one player has sent',
    ...asOperator,
    request: { params: PuzzleParam, query: PageQuery },
    responses: { 200: jsonReply(Repeats, 'A page'), ...problems('invalid_request', 'not_found') },
  },
  async (c) => {
    const { id } = await findPuzzle(c.var.services, c.req.valid('param').id);
    return c.json(await listRepeats(c.var.services, id, c.req.valid('query')), 200);
  },
);

operatorRoutes.openapi(
  {
    method: 'get',
    path: '/rankings/{period}/csv',
    operationId: 'exportRanking',
    summary: 'A ranking as CSV',
    ...asOperator,
    request: { params: PeriodParam, query: CsvQuery },
    responses: { 200: rankingCsvReply, ...problems('invalid_request', 'not_found', 'too_large') },
  },
  async (c) =>
    sendCsv(c, await readCsv(c.var.services, c.req.valid('param').period, c.req.valid('query'), MODERATOR)),
);

operatorRoutes.openapi(
  {
    method: 'patch',
    path: '/leagues/{id}',
    operationId: 'renameAnyLeague',
    summary: 'Rename any league',
    ...asOperator,
    request: { params: IdParam, body: jsonBody(LeagueRequest) },
    responses: {
      200: jsonReply(League, 'The league'),
      ...problems('invalid_request', 'not_found', 'invalid_name'),
    },
  },
  async (c) => {
    const { id } = c.req.valid('param');
    await assertLeague(c.get('services'), id);
    return c.json(await renameLeague(c.get('services'), id, c.req.valid('json').name), 200);
  },
);
