import { createRoute } from '@hono/zod-openapi';
import { EditionChange, EditionSettings, SeenQuery } from '../../../shared/contract/editions.ts';
import { IdParam } from '../../../shared/contract/fields.ts';
import { asEditor, changeSettings, presentSettings } from '../../editions/index.ts';
import { createRouter, jsonBody, jsonReply, problems, type Router } from '../../http/router.ts';
import { forgetPuzzles, today } from '../../puzzles/index.ts';

export const settingsRoutes: Router = createRouter();

settingsRoutes.openapi(
  createRoute({
    method: 'patch',
    path: '/editions/{id}',
    operationId: 'changeEdition',
    summary: 'Change some settings; the board and the contest apply from the next puzzle',
    ...asEditor,
    request: { params: IdParam, query: SeenQuery, body: jsonBody(EditionChange) },
    responses: {
      200: jsonReply(EditionSettings, 'The settings'),
      ...problems('invalid_request', 'unauthorized', 'switched_off', 'not_found', 'conflict'),
    },
  }),
  async (c) => {
    const { services, edition } = c.var;
    const change = c.req.valid('json');
    const changed = await changeSettings(services, edition, change, c.req.valid('query').seen);
    // Looking at the day moves its end to the new midnight. The next visitor might come too late for that.
    if (change.timeZone !== undefined) {
      forgetPuzzles(services);
      await today(services, edition.id);
    }
    return c.json(await presentSettings(changed), 200);
  },
);
