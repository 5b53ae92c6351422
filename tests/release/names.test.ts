// A program that was written against a release must keep working.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { breaksBetween, contractOfApi, contractOfSocket } from './contract.ts';
import { releases } from './fixtures.ts';
import { migrationDigests, publicNames, socketSchemas } from './names.ts';

const read = (file) => readFileSync(file, 'utf8');
const api = () => JSON.parse(read('dist/public/openapi.json'));

/** What 2.0 breaks on purpose. The changelog has the upgrade step for each. */
const BROKEN_BY_2 = {
  names: ['string finishFirst', 'string thinned', 'export slideboard/client RankingPage.thinned'],
  api: [
    /csv query cursor takes/,
    /notices\[\]\.cause /,
    /\.thinned /,
    /advice\.keepDays is integer$/,
    /\.rating is integer/,
    /csv query player takes/,
  ],
};

describe.each(releases())('since $version', ({ version, json }) => {
  const intended = version.startsWith('1.') ? BROKEN_BY_2 : { names: [], api: [] };

  test('no route, field or error code is gone, and no request needs more', () => {
    const breaks = breaksBetween(contractOfApi(json('openapi')), contractOfApi(api()));
    expect(breaks.filter((one) => !intended.api.some((pattern) => pattern.test(one)))).toEqual([]);
  });

  test('the same holds for the messages of a race', () => {
    expect(breaksBetween(contractOfSocket(json('socket')), contractOfSocket(socketSchemas()))).toEqual([]);
  });

  test('no export, attribute, event, CSS hook, string, flag, page, binding or class is gone', () => {
    const names = new Set(publicNames());
    expect(json('names').filter((name) => !names.has(name) && !intended.names.includes(name))).toEqual([]);
  });

  test('no migration is edited', () => {
    expect(migrationDigests()).toMatchObject(json('migrations'));
  });
});

describe('the checks notice', () => {
  const verify = (document) =>
    document.paths['/api/v1/verify'].post.requestBody.content['application/json'].schema;
  const breaksAfter = (change) => {
    const changed = api();
    change(changed, changed.components.schemas);
    return breaksBetween(contractOfApi(api()), contractOfApi(changed)).join('\n');
  };

  test.each([
    ['GET /api/v1/time 200', (document) => delete document.paths['/api/v1/time']],
    ['.best.points is integer', (_, { Score }) => delete Score.properties.best.properties.points],
    [
      '.total is integer',
      (_, { Score }) => Object.assign(Score.properties.total, { type: ['integer', 'null'] }),
    ],
    ['error code invalid_request', (_, { Problem }) => Problem.properties.code.examples.shift()],
    ['notation takes tile', (document) => verify(document).properties.notation.enum.pop()],
    [
      'now needed: POST /api/v1/verify body.notation',
      (document) => verify(document).required.push('notation'),
    ],
  ])('the loss of %s', (expected, change) => {
    expect(breaksAfter(change)).toContain(expected);
  });

  test('nothing in a new route or field', () => {
    const add = (document, { Score }) => {
      document.paths['/api/v1/check'] = document.paths['/api/v1/verify'];
      Score.properties.medal = { type: 'string' };
    };
    expect(breaksAfter(add)).toBe('');
  });
});
