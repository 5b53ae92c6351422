import { createRoute } from '@hono/zod-openapi';
import { Draw, DrawQuery, EditionDraw, Entrants, Standings } from '../../shared/contract/contests.ts';
import { DayParam } from '../../shared/contract/editions.ts';
import { PageQuery } from '../../shared/contract/fields.ts';
import { PuzzleParam } from '../../shared/contract/puzzles.ts';
import { Refusal } from '../core/refusal.ts';
import { asEditor } from '../editions/index.ts';
import { createRouter, jsonReply, problems, type Router } from '../http/router.ts';
import { asViewer } from '../players/index.ts';
import { findPuzzle, keepBriefly, type PuzzleRow, puzzlesBetween } from '../puzzles/index.ts';
import type { Services } from '../services.ts';
import { listEntrants, readDraw, readEditionDraw, readStandings } from './rules.ts';

export const routes: Router = createRouter();
const editorsRefusals = problems('invalid_request', 'unauthorized', 'switched_off', 'not_found');

/** It draws no puzzle, so an editor who looks at today's results can still plan the day. */
async function findDrawnDay({ db }: Services, edition: string, date: string): Promise<PuzzleRow> {
  const puzzle = await db.first(puzzlesBetween({ edition, from: date, to: date }));
  if (puzzle) return puzzle;
  throw new Refusal('not_found', `Nobody has opened a puzzle of ${date}.`);
}

routes.openapi(
  createRoute({
    method: 'get',
    path: '/puzzles/{id}/draw',
    operationId: 'getDraw',
    summary: "A contest's draw: the hash of its secret, and once it has closed the secret and the order",
    tags: ['Puzzles'],
    ...asViewer,
    request: { params: PuzzleParam, query: DrawQuery },
    responses: {
      200: jsonReply(Draw, 'The draw. Once closed, it may be 5 s old'),
      ...problems('invalid_request', 'not_found', 'switched_off'),
    },
  }),
  async (c) => {
    const { services } = c.var;
    const puzzle = await findPuzzle(services, c.req.valid('param').id);
    const draw = await readDraw(services, puzzle, c.req.valid('query').limit, c.var.viewer);
    if (draw.secret) await keepBriefly(c, puzzle.edition);
    return c.json(draw, 200);
  },
);

routes.openapi(
  createRoute({
    method: 'get',
    path: '/puzzles/{id}/entrants',
    operationId: 'getEntrants',
    summary: "A closed contest's entrants, with which anyone can check its draw",
    tags: ['Puzzles'],
    request: { params: PuzzleParam },
    responses: {
      200: jsonReply(Entrants, 'The whole list'),
      ...problems('invalid_request', 'forbidden', 'not_found', 'switched_off'),
    },
  }),
  async (c) => {
    const { services } = c.var;
    return c.json(await listEntrants(services, await findPuzzle(services, c.req.valid('param').id)), 200);
  },
);

routes.openapi(
  createRoute({
    method: 'get',
    path: '/editions/{id}/days/{date}/draw',
    operationId: 'getEditionDraw',
    summary: "A contest's draw, with the host's reference for each player",
    ...asEditor,
    request: { params: DayParam, query: DrawQuery },
    responses: { 200: jsonReply(EditionDraw, 'The draw'), ...editorsRefusals },
  }),
  async (c) => {
    const { services, edition } = c.var;
    const puzzle = await findDrawnDay(services, edition.id, c.req.valid('param').date);
    return c.json(await readEditionDraw(services, puzzle, c.req.valid('query').limit), 200);
  },
);

routes.openapi(
  createRoute({
    method: 'get',
    path: '/editions/{id}/days/{date}/standings',
    operationId: 'getStandings',
    summary: "A day's ranking by moves, with the host's reference for each player",
    ...asEditor,
    request: { params: DayParam, query: PageQuery },
    responses: { 200: jsonReply(Standings, 'A page'), ...editorsRefusals },
  }),
  async (c) => {
    const { services, edition } = c.var;
    const puzzle = await findDrawnDay(services, edition.id, c.req.valid('param').date);
    return c.json(await readStandings(services, puzzle, c.req.valid('query')), 200);
  },
);
