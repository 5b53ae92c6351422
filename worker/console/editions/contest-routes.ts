import { DrawQuery, EditionDraw, Standings } from '../../../shared/contract/contests.ts';
import { DayParam } from '../../../shared/contract/editions.ts';
import { PageQuery } from '../../../shared/contract/fields.ts';
import { readEditionDraw, readStandings } from '../../leaderboard/contests/draw.ts';
import type { Router } from '../../platform/http/router.ts';
import { createRouter, jsonReply, problems } from '../../platform/http/router.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { puzzlesBetween } from '../../puzzles/daily/queries.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';
import { asEditor } from '../guard.ts';

export const contestRoutes: Router = createRouter();

const editorsRefusals = problems('invalid_request', 'unauthorized', 'switched_off', 'not_found');

/** It generates no puzzle, so an editor who looks at today's results can still choose its board. */
async function findPuzzleOn({ db }: Services, edition: string, date: string): Promise<PuzzleRow> {
  const puzzle = await db.first(puzzlesBetween({ edition, from: date, to: date }));
  if (puzzle) return puzzle;
  throw new Refusal('not_found', `Nobody has opened a puzzle of ${date}.`);
}

contestRoutes.openapi(
  {
    method: 'get',
    path: '/editions/{id}/days/{date}/draw',
    operationId: 'getEditionDraw',
    summary: "A contest's draw, with the host's reference for each player",
    ...asEditor,
    request: { params: DayParam, query: DrawQuery },
    responses: { 200: jsonReply(EditionDraw, 'The draw'), ...editorsRefusals },
  },
  async (c) => {
    const { services } = c.var;
    const puzzle = await findPuzzleOn(services, c.var.scope.edition.id, c.req.valid('param').date);
    return c.json(await readEditionDraw(services, puzzle, c.req.valid('query').limit), 200);
  },
);

contestRoutes.openapi(
  {
    method: 'get',
    path: '/editions/{id}/days/{date}/standings',
    operationId: 'getStandings',
    summary: "A day's ranking by moves, with the host's reference for each player",
    ...asEditor,
    request: { params: DayParam, query: PageQuery },
    responses: { 200: jsonReply(Standings, 'A page'), ...editorsRefusals },
  },
  async (c) => {
    const { services } = c.var;
    const puzzle = await findPuzzleOn(services, c.var.scope.edition.id, c.req.valid('param').date);
    return c.json(await readStandings(services, puzzle, c.req.valid('query')), 200);
  },
);
