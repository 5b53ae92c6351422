import * as z from 'zod';
import { Digest, DigestQuery, FeedQuery } from '../../../shared/contract/digest.ts';
import { createRouter, jsonReply, problems, type Router } from '../../platform/http/router.ts';
import { asViewer } from '../../players/identity/auth.ts';
import { keepBriefly } from '../../puzzles/daily/routes.ts';
import { findEdition, MAIN } from '../../puzzles/editions/lookup.ts';
import { wordsFor } from '../words.ts';
import { makeFeed } from './feed.ts';
import { findAudience, readDigest, readLatestDigests, viewerOfFeedKey } from './rules.ts';

const DAYS_IN_A_FEED = 7;
const ATOM = 'application/atom+xml';

export const routes: Router = createRouter();
const tags = ['Rankings'];
const refusals = problems('invalid_request', 'unauthorized', 'not_found');

// Both are kept as briefly as a ranking's first page, since a name that is deleted must leave them as soon.
routes.openapi(
  {
    method: 'get',
    path: '/digest',
    operationId: 'getDigest',
    summary: "A closed day's puzzles, each with its leaders",
    description:
      'It has the first ten of each puzzle among people. A day that ' +
      'is open, or had no puzzle, gets 404.',
    tags,
    ...asViewer,
    request: { query: DigestQuery },
    responses: { 200: jsonReply(Digest, 'The digest, up to 5 s old'), ...refusals },
  },
  async (c) => {
    const query = c.req.valid('query');
    await keepBriefly(c, query.edition);
    return c.json(await readDigest(c.var.services, query, c.var.viewer), 200);
  },
);

routes.openapi(
  {
    method: 'get',
    path: '/digest/feed',
    operationId: 'getDigestFeed',
    summary: `The digests of the last ${DAYS_IN_A_FEED} closed days as an Atom feed, with HTML for a newsletter`,
    tags,
    ...asViewer,
    request: { query: FeedQuery },
    responses: {
      200: { description: 'The feed, up to 5 s old', content: { [ATOM]: { schema: z.string() } } },
      ...refusals,
      ...problems('forbidden'),
    },
  },
  async (c) => {
    const { services } = c.var;
    const query = c.req.valid('query');
    const { edition = MAIN, key } = query;
    if (!key) await keepBriefly(c, edition);
    const viewer = key ? await viewerOfFeedKey(services, edition, key) : c.var.viewer;
    const audience = await findAudience(services, query);
    const digests = await readLatestDigests(services, audience, DAYS_IN_A_FEED, viewer);
    const words = wordsFor((await findEdition(services, edition)).lang);
    return c.body(makeFeed(words, new URL(c.req.url).origin, audience, digests), 200, {
      'Content-Type': `${ATOM}; charset=utf-8`,
    });
  },
);
