import { Edition } from '../../../shared/contract/editions.ts';
import { IdParam } from '../../../shared/contract/fields.ts';
import type { Feature } from '../../platform/feature.ts';
import { createRouter, jsonReply, problems } from '../../platform/http/router.ts';
import { readPicture } from '../pictures/storage.ts';
import { findEdition, presentEdition } from './lookup.ts';

const BRIEF_MS = 5000;
const YEAR_SECONDS = 365 * 86_400;

const routes = createRouter();
const pages = createRouter();

routes.openapi(
  {
    method: 'get',
    path: '/editions/{id}',
    operationId: 'getEdition',
    summary: "An edition's title and look",
    tags: ['Editions'],
    request: { params: IdParam },
    responses: {
      200: jsonReply(Edition, 'The edition'),
      ...problems('invalid_request', 'not_found', 'switched_off'),
    },
  },
  async (c) => {
    const { services } = c.var;
    c.set('freshUntil', services.runtime.now() + BRIEF_MS);
    return c.json(presentEdition(await findEdition(services, c.req.valid('param').id)), 200);
  },
);

pages.get('/pictures/:id', async (c) => {
  const { body, type } = await readPicture(c.var.services, c.req.param('id'));
  c.set('isImmutable', true);
  return c.body(body, 200, {
    'Content-Type': type,
    'Cache-Control': `public, max-age=${YEAR_SECONDS}, immutable`,
    'Content-Security-Policy': "default-src 'none'; sandbox",
    'Cross-Origin-Resource-Policy': 'cross-origin',
  });
});

export const editionsFeature: Feature = { routes, pages };
