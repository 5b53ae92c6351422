import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { networkOf } from '../../worker/platform/http/rate-limit.ts';
import { createWorld, expectProblem, NOON, TODAY } from './world.ts';

test('every kind of error is a problem document that any origin may read', async () => {
  const world = await createWorld();
  const errors = [
    [await world.get('/nothing'), 404, 'not_found', /openapi/],
    [await world.call('PUT', '/time'), 404, 'not_found', /PUT/],
    [await world.get('/players/me'), 401, 'unauthorized', /Bearer/],
    [await world.get('/puzzles/daily?date=2026-02-30'), 400, 'invalid_request', /"date"/],
    [await world.get('/puzzles/daily?difficulty=evil'), 400, 'invalid_request', /easy, normal, hard/],
    [await world.call('POST', '/players', { raw: '{"name": ' }), 400, 'invalid_request', /not JSON/],
    [
      await world.call('POST', '/players', { raw: '[]' }),
      400,
      'invalid_request',
      /body must be of type object/,
    ],
    [await world.post('/sessions', undefined, {}), 400, 'invalid_request', /"recoveryCode" is missing/],
    [await world.post('/players', undefined, { name: 'x'.repeat(270_000) }), 413, 'too_large', /256 KiB/],
    [
      await world.get('/rankings/all-time', { fault: () => ({ before: 'D1_ERROR: x: SQLITE_ERROR' }) }),
      500,
      'internal_error',
      /logs/,
    ],
  ];
  for (const [reply, ...expected] of errors) {
    expectProblem(reply, ...expected);
    expect(reply.headers.get('Access-Control-Allow-Origin')).toBe('*');
  }
});

test('a body is JSON whatever it is labelled, with a byte-order mark too, and may be left out', async () => {
  const world = await createWorld();
  const headers = { 'Content-Type': 'application/x-www-form-urlencoded' };
  expect((await world.call('POST', '/players', { raw: '\ufeff{"name":"Ada"}', headers })).body.name).toBe(
    'Ada',
  );
  expect((await world.call('POST', '/players')).status).toBe(201);
});

test('an endless body with no length is refused once it passes the limit', async () => {
  const world = await createWorld();
  let sent = 0;
  const raw = new ReadableStream({
    pull(stream) {
      sent += 16_384;
      stream.enqueue(new Uint8Array(16_384));
    },
  });
  expectProblem(await world.call('POST', '/verify', { raw }), 413, 'too_large');
  expect(sent).toBeLessThan(400_000);
});

test.each([{}, { 'Content-Length': '100' }])(
  'a body that breaks off is no fault of ours, with %o',
  async (headers) => {
    const world = await createWorld();
    const raw = new ReadableStream({
      start: (stream) => stream.enqueue(new TextEncoder().encode('{"name":')),
      pull: (stream) => stream.error(new Error('Network connection lost.')),
    });
    expectProblem(
      await world.call('POST', '/players', { raw, headers }),
      400,
      'invalid_request',
      /broke off/,
    );
  },
);

test('a preflight is good for two hours, and replies expose Retry-After and ETag', async () => {
  const world = await createWorld();
  const headers = {
    Origin: 'https://news.example',
    'Access-Control-Request-Headers': 'authorization,content-type',
  };
  const reply = await world.call('OPTIONS', '/players/me', { headers });
  expect(Object.fromEntries(reply.headers)).toMatchObject({
    'access-control-max-age': '7200',
    'access-control-allow-headers': 'authorization,content-type',
    'access-control-allow-methods': expect.stringMatching(/PATCH,DELETE/),
  });
  expect((await world.get('/time')).headers.get('Access-Control-Expose-Headers')).toBe(
    'Retry-After,ETag,Content-Disposition',
  );
});

test('a puzzle has an ETag and is served again without the database, and the time is never cached', async () => {
  const world = await createWorld();
  const etag = (await world.get('/puzzles/daily')).headers.get('ETag');
  const again = await world.get('/puzzles/daily', { headers: { 'If-None-Match': `W/${etag}` } });
  expect([again.status, again.usage.roundTrips, again.headers.get('Access-Control-Allow-Origin')]).toEqual([
    304,
    0,
    '*',
  ]);
  const time = await world.get('/time');
  expect([time.body.now, time.headers.get('Cache-Control')]).toEqual([NOON, 'no-store']);
});

test('a kept reply has every header of the first, whoever asks', async () => {
  const world = await createWorld();
  const first = await world.get('/rankings/daily');
  const kept = await world.get('/rankings/daily', { headers: { Origin: 'https://news.example' } });
  expect([kept.usage.roundTrips, kept.body]).toEqual([0, first.body]);
  expect(Object.fromEntries(kept.headers)).toEqual(Object.fromEntries(first.headers));
  expect(Object.fromEntries(kept.headers)).toMatchObject({
    'access-control-allow-origin': '*',
    'content-type': 'application/json',
    'x-content-type-options': 'nosniff',
  });
});

test('health follows the database', async () => {
  const world = await createWorld();
  expect(await world.get('/health')).toMatchObject({ status: 200, body: { version: manifest.version } });
  expectProblem(
    await world.get('/health', { fault: () => ({ before: 'D1_ERROR: Network connection lost.' }) }),
    503,
    'unavailable',
  );
});

test('a spent quota is a 503 that says when to come back', async () => {
  const world = await createWorld({ at: '2026-12-25T23:58:00Z' });
  const fault = () => ({
    before: "D1_ERROR: Your account has exceeded D1's free tier daily row write limit.",
  });
  const reply = await world.call('POST', '/players', { fault });
  expectProblem(reply, 503, 'unavailable', /quota/);
  expect([reply.headers.get('Retry-After'), reply.usage.roundTrips]).toEqual(['120', 1]);
});

/** The binding counts by the minute of the real clock, so a run that crosses one gets up to twice the limit. */
async function countUntilLimited(limit, send) {
  for (let passed = 0; passed <= 2 * limit; passed++) {
    const reply = await send(passed);
    if (reply.status !== 429) continue;
    expectProblem(reply, 429, 'rate_limited');
    expect(reply.headers.get('Retry-After')).toBe('60');
    return passed;
  }
  throw new Error('The limit never came.');
}

test('an IPv6 network gets 600 sign-ins a minute, and other networks are not held up', async () => {
  const world = await createWorld({ limited: true });
  const signIn = (address) =>
    world.call('POST', '/sessions', { body: { recoveryCode: '' }, headers: { 'CF-Connecting-IP': address } });
  expect(await countUntilLimited(600, (n) => signIn(`2001:db8:0:1::${n}`))).toBeGreaterThanOrEqual(600);
  expect((await signIn('2001:db8:0:2::1')).status).toBe(401);
});

test('a player gets 60 writes a minute, and can still read', async () => {
  const world = await createWorld({ limited: true });
  const [ada, bob] = [await world.player(), await world.player()];
  expect(await countUntilLimited(60, () => world.start(ada, TODAY))).toBeGreaterThanOrEqual(60);
  expect((await world.get('/players/me', { as: ada })).status).toBe(200);
  expect((await world.start(bob)).status).toBe(200);
});

test('an address gets 1,200 writes a minute, counted before the database is asked', async () => {
  const world = await createWorld({ limited: true });
  const options = {
    as: { token: 'unknown' },
    headers: { 'CF-Connecting-IP': '198.51.100.7' },
    fault: () => ({ before: 'D1_TYPE_ERROR' }),
  };
  const passed = await countUntilLimited(1200, () => world.call('DELETE', '/players/me/sessions', options));
  expect(passed).toBeGreaterThanOrEqual(1200);
});

test.each([
  ['192.0.2.7', '192.0.2.7'],
  ['::ffff:192.0.2.7', '192.0.2.7'],
  ['2001:DB8::1', '2001:db8:0:0'],
  ['2001:0db8:0000:0000:1:2:3:4', '2001:db8:0:0'],
  ['2001::5:6:7:8:9', '2001:0:0:5'],
])('%s counts as the network %s', (address, network) => {
  expect(networkOf(address)).toBe(network);
});
