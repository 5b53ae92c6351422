import type { Context } from 'hono';
import type { PageQuery } from '../../../shared/contract/fields.ts';
import {
  DailyRankingQuery,
  LeagueCsvParam,
  LeagueCsvQuery,
  Page,
  type Period,
  PeriodQuery,
  type RankingQuery,
} from '../../../shared/contract/rankings.ts';
import { csvReply, sendCsv } from '../../platform/http/csv.ts';
import { spend } from '../../platform/http/rate-limit.ts';
import { createRouter, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { assertAtHome } from '../../players/admission/rules.ts';
import type { ViewerEnv } from '../../players/identity/auth.ts';
import { asPlayer, asViewer, requireCaller } from '../../players/identity/auth.ts';
import { readReaders } from '../../players/identity/vouched.ts';
import { keepBriefly } from '../../puzzles/daily/routes.ts';
import { playerIdOf } from '../../puzzles/editions/host-tokens.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { selectFriendIds } from '../friends/queries.ts';
import { orEditor } from '../leagues/owner.ts';
import { assertOwner } from '../leagues/rules.ts';
import { chooseRanking } from './choice.ts';
import { MAX_CSV_ROWS, readCsv } from './csv.ts';
import { readPage } from './pages.ts';

export const routes: Router = createRouter();
const tags = ['Rankings'];
const responses = {
  200: jsonReply(
    Page,
    'A page. A first page may be 5 s old; one asked with `around` or `player` is never stale',
  ),
  ...problems('invalid_request', 'unauthorized', 'forbidden', 'not_found'),
};

async function addRefs(services: Services, edition: string, { entries, me }: Page): Promise<void> {
  const all = me ? [...entries, me] : entries;
  const refs = await readReaders(services, edition, all);
  for (const [at, entry] of all.entries()) entry.ref = refs[at]?.ref ?? null;
}

/** The few players whom a request asks for, if it does. Among friends, the caller is `me` unless another is named. */
async function choosePlayers(
  c: Context<ViewerEnv>,
  { among, sub, edition = MAIN, around, player }: RankingQuery,
): Promise<{ only?: string[]; player?: string }> {
  const { services, editorOf } = c.var;
  if (sub) {
    if (editorOf?.id !== edition)
      throw new Refusal('forbidden', 'The parameter "sub" needs "edition" and that edition\'s editor key.');
    if (among === 'friends')
      throw new Refusal('forbidden', 'An editor key has no friends. Leave out "among" or "sub".');
    return { only: await Promise.all(sub.map((one) => playerIdOf(editorOf, one))) };
  }
  if (among !== 'friends') return {};
  const caller = await requireCaller(c);
  assertAtHome(caller, edition);
  const friends = await services.db.all(selectFriendIds({ player: caller.id }));
  return {
    only: [caller.id, ...friends.map(({ id }) => id)],
    ...(!around && !player && { player: caller.id }),
  };
}

async function publish(c: Context, period: Period, query: RankingQuery & PageQuery): Promise<Page> {
  const { services, viewer, editorOf } = (c as Context<ViewerEnv>).var;
  const { only, ...me } = await choosePlayers(c, query);
  if (!only && !query.cursor && !query.around && !query.player) await keepBriefly(c, query.edition);
  const ranking = { ...(await chooseRanking(services, period, query)), only };
  const page = await readPage(services, ranking, { ...query, ...me, viewer });
  if (editorOf && editorOf.id === query.edition) await addRefs(services, editorOf.id, page);
  return page;
}

routes.openapi(
  {
    method: 'get',
    path: '/rankings/daily',
    operationId: 'getDailyRanking',
    summary: "A puzzle's ranking, by fewest moves or by shortest first solve",
    tags,
    ...asViewer,
    request: { query: DailyRankingQuery },
    responses,
  },
  async (c) => c.json(await publish(c, 'daily', c.req.valid('query')), 200),
);

for (const [period, operationId, summary] of [
  ['weekly', 'getWeeklyRanking', 'Most points in an ISO week'],
  ['monthly', 'getMonthlyRanking', 'Most points in a month'],
  ['all-time', 'getAllTimeRanking', 'Most points of all time'],
  [
    'rating',
    'getRatingRanking',
    'Best average of the last 20 first solves, among those with five who have played within 14 days',
  ],
] as const) {
  routes.openapi(
    {
      method: 'get',
      path: `/rankings/${period}`,
      operationId,
      summary,
      tags,
      ...asViewer,
      request: { query: PeriodQuery },
      responses,
    },
    async (c) => c.json(await publish(c, period, c.req.valid('query')), 200),
  );
}

export const rankingCsvReply = csvReply(`The whole ranking at one instant, of up to ${MAX_CSV_ROWS} rows`);

routes.openapi(
  {
    method: 'get',
    path: '/leagues/{id}/rankings/{period}/csv',
    operationId: 'exportLeagueRanking',
    summary: "A league's ranking as CSV, for its owner",
    description:
      'The whole ranking at one instant, of up to 250,000 rows. The columns are `rank`, ' +
      '`player_id`, `name`, and one of `moves`, `time_ms`, `points` and `rating`. A name that a ' +
      'spreadsheet would run as a formula gets a leading apostrophe. It counts as a write for the ' +
      'rate limits.',
    tags: ['Leagues'],
    ...orEditor(asPlayer),
    request: { params: LeagueCsvParam, query: LeagueCsvQuery },
    responses: {
      200: rankingCsvReply,
      ...problems(
        'invalid_request',
        'unauthorized',
        'forbidden',
        'banned',
        'not_found',
        'too_large',
        'rate_limited',
      ),
    },
  },
  async (c) => {
    const { id, period } = c.req.valid('param');
    const { owner } = c.var;
    await spend(c.env.PLAYER_WRITE_LIMIT, owner.id, 'exports by this owner');
    await assertOwner(c.get('services'), id, owner);
    return sendCsv(
      c,
      await readCsv(c.var.services, period, { ...c.req.valid('query'), league: id }, owner.viewer),
    );
  },
);
