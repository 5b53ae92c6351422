// The part of the API that playing needs, for `/openapi-play.json`.
import type { RouteConfig } from '@hono/zod-openapi';
import * as z from 'zod';
import { Entry, Page } from '../shared/contract/rankings.ts';
import { jsonReply } from './platform/http/router.ts';

/** A new route with one of these tags is in the document, unless it is left out below. */
const TAGS = ['Puzzles', 'Scores', 'Rankings', 'Friends'];
const LEFT_OUT = ['getDigest', 'getDigestFeed', 'getDraw', 'getEntrants'];
const ALSO = [
  ...['createPlayer', 'signIn', 'getMe', 'renameMe'],
  ...['createLeague', 'getMyLeagues', 'joinLeague', 'leaveLeague'],
];

/** A page whose entries always have `figure`, and none of the other kind. */
function pageOf(name: string, figure: 'moveCount' | 'points'): z.ZodType {
  const { moveCount, points, ...shape } = Entry.shape;
  const entry = z.object({ ...shape, [figure]: z.int() }).meta({ id: `${name}Entry` });
  const me = z
    .union([entry, z.null()])
    .optional()
    .meta(Page.shape.me.meta() ?? {});
  return z.object({ ...Page.shape, entries: z.array(entry), me }).meta({ id: `${name}Page` });
}

const DailyPage = pageOf('Daily', 'moveCount');
const PointsPage = pageOf('Points', 'points');

function answering(route: RouteConfig, page: z.ZodType): RouteConfig {
  const { description } = route.responses[200] as { description: string };
  return { ...route, responses: { ...route.responses, 200: jsonReply(page, description) } };
}

/** OpenAPI cannot tie a reply to a parameter, and an entry by time has no `moveCount`. So `by` is not offered here. */
function byMoves(route: RouteConfig): RouteConfig {
  const { by, ...shape } = (route.request?.query as z.ZodObject | undefined)?.shape ?? {};
  return {
    ...answering(route, DailyPage),
    summary: "A puzzle's ranking, by fewest moves",
    request: { ...route.request, query: z.object(shape) },
  };
}

function narrow(route: RouteConfig): RouteConfig {
  const { operationId = '' } = route;
  if (operationId === 'getDailyRanking') return byMoves(route);
  return /^get(Weekly|Monthly|AllTime)Ranking$/.test(operationId) ? answering(route, PointsPage) : route;
}

function isForPlay({ tags = [], operationId = '' }: RouteConfig): boolean {
  return (
    ALSO.includes(operationId) || (tags.some((tag) => TAGS.includes(tag)) && !LEFT_OUT.includes(operationId))
  );
}

export function routesForPlay(routes: RouteConfig[]): RouteConfig[] {
  return routes.filter(isForPlay).map(narrow);
}
