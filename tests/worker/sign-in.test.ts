import { describe, expect, test } from 'vitest';
import { newAuthenticator } from '../support/authenticator.ts';
import { createWorld, dump, expectProblem, HOME, rows } from './world.ts';

const optionsFor = async (world, as) => (await world.post('/players/me/passkeys/options', as)).body;
const challenge = async (world) => (await world.post('/sessions/passkey/options')).body;
const isPlayOnly = async (world, as) => (await world.get('/today', { as })).body.player.playOnly;

async function withPasskey() {
  const world = await createWorld();
  const guest = await world.player('Ada');
  const key = newAuthenticator(HOME);
  const { body } = await world.post(
    '/players/me/passkeys',
    guest,
    key.create(await optionsFor(world, guest)),
  );
  return { world, guest, key, ada: body.session };
}

describe('a passkey', () => {
  test('signs in with full powers, until it is removed', async () => {
    const { world, guest, key, ada } = await withPasskey();
    const signIn = async () => world.post('/sessions/passkey', undefined, key.get(await challenge(world)));
    const { status, body } = await signIn();
    expect([status, body.id, await isPlayOnly(world, body)]).toEqual([201, guest.id, false]);
    const [{ id }] = (await world.get('/players/me/passkeys', { as: ada })).body.passkeys;
    await world.call('DELETE', `/players/me/passkeys/${id}`, { as: await world.player() });
    expect((await signIn()).status).toBe(201);
    await world.call('DELETE', `/players/me/passkeys/${id}`, { as: ada });
    expectProblem(await signIn(), 401, 'unauthorized', /removed/);
  });

  test('as the first, leaves nothing that the first site held with full powers', async () => {
    const world = await createWorld();
    const signUp = { headers: { 'Idempotency-Key': crypto.randomUUID() } };
    const guest = (await world.call('POST', '/players', signUp)).body;
    const spare = (await world.post('/sessions', undefined, guest)).body;
    const link = (await world.post('/players/me/links', guest)).body;
    const sitesOwnKey = newAuthenticator(HOME).create(await optionsFor(world, guest));

    const { session } = (
      await world.post(
        '/players/me/passkeys',
        guest,
        newAuthenticator(HOME).create(await optionsFor(world, guest)),
      )
    ).body;
    expect(await Promise.all([guest, spare, session].map((as) => isPlayOnly(world, as)))).toEqual([
      true,
      true,
      false,
    ]);
    expectProblem(await world.post('/sessions', undefined, guest), 401, 'unauthorized');
    expectProblem(await world.post('/sessions/link', undefined, link), 401, 'unauthorized');
    expectProblem(
      await world.post('/players/me/passkeys', guest, sitesOwnKey),
      403,
      'forbidden',
      /only play/,
    );
    expect((await world.call('POST', '/players', signUp)).body.id).not.toBe(guest.id);
    expect((await world.post('/sessions', undefined, session)).body.id).toBe(guest.id);
  });

  test.each(['/players/me/links', '/players/me/recovery-code', '/sessions/site'])(
    'that lands while POST %s is under way stops that too',
    async (path) => {
      const world = await createWorld();
      const guest = await world.player();
      const passkey = newAuthenticator(HOME).create(await optionsFor(world, guest));
      let [trips, after] = [0];
      async function fault() {
        if (++trips !== 2) return;
        await world.post('/players/me/passkeys', guest, passkey);
        after = await dump();
      }
      expectProblem(
        await world.call('POST', path, { as: guest, body: { site: 'https://a.test' }, fault }),
        403,
        'forbidden',
      );
      expect(await dump()).toEqual(after);
    },
  );

  test('as the second changes no token and no code, and the eleventh is refused', async () => {
    const { world, ada } = await withPasskey();
    for (let n = 2; n <= 10; n++) {
      const reply = await world.post(
        '/players/me/passkeys',
        ada,
        newAuthenticator(HOME).create(await optionsFor(world, ada)),
      );
      expect([reply.status, reply.body]).toEqual([201, {}]);
    }
    expectProblem(await world.post('/players/me/passkeys/options', ada), 409, 'conflict', /10 passkeys/);
    expect((await world.post('/sessions', undefined, ada)).status).toBe(201);
  });

  test('is refused when replayed, late, from another origin, for another purpose, or signed by another key', async () => {
    const { world, key, ada } = await withPasskey();
    const signIn = (body) => world.post('/sessions/passkey', undefined, body);
    const assertion = key.get(await challenge(world));
    expect(
      (await Promise.all([signIn(assertion), signIn(assertion)])).map(({ status }) => status).sort(),
    ).toEqual([201, 401]);
    expectProblem(await signIn(assertion), 401, 'unauthorized', /has been used/);
    expectProblem(
      await signIn(key.get(await challenge(world), 'https://evil.test')),
      401,
      'unauthorized',
      /origin "https:\/\/evil.test"/,
    );
    expectProblem(await signIn(key.get(await optionsFor(world, ada))), 401, 'unauthorized', /not ours/);
    expectProblem(
      await signIn({
        ...newAuthenticator(HOME).get(await challenge(world)),
        id: assertion.id,
        rawId: assertion.id,
      }),
      401,
      'unauthorized',
      /signature/,
    );
    const late = key.get(await challenge(world));
    world.wait(300_000);
    expectProblem(await signIn(late), 401, 'unauthorized', /expired/);

    const bob = await world.player();
    const add = async (body) => world.post('/players/me/passkeys', bob, body);
    expectProblem(
      await add(newAuthenticator(HOME).create(await optionsFor(world, bob), 'https://evil.test')),
      400,
      'invalid_request',
      /origin/,
    );
    expectProblem(
      await add(newAuthenticator(HOME).create(await optionsFor(world, ada))),
      400,
      'invalid_request',
      /not ours/,
    );
    expectProblem(await add(key.create(await optionsFor(world, bob))), 409, 'conflict', /another player's/);
    expect(await isPlayOnly(world, bob)).toBe(false);
  });

  test('leaves no pile of expired challenges', async () => {
    const world = await createWorld();
    for (let n = 0; n < 10; n++) await challenge(world);
    world.wait(300_000);
    for (let n = 0; n < 5; n++) await challenge(world);
    expect(await rows('select 1 from challenges')).toHaveLength(5);
  });
});

describe('with a second address', () => {
  const OLD = 'https://old.name.workers.dev';
  const addressesWith = async (ADDRESSES) =>
    (await createWorld({ vars: { ADDRESSES }, keep: true })).get('/sessions/passkey/addresses');

  test('a passkey that signed there signs in here, once, and only while that address is listed', async () => {
    const { world, ada } = await withPasskey();
    // The same key, as an authenticator presents it for the other host name.
    const key = newAuthenticator(HOME);
    await world.post('/players/me/passkeys', ada, key.create(await optionsFor(world, ada)));
    const signIn = async (ADDRESSES, origin, home = origin) => {
      const listing = await createWorld({ vars: { ADDRESSES }, keep: true });
      const body = key.get(await challenge(listing), origin, home);
      const send = async () => (await listing.post('/sessions/passkey', undefined, body)).status;
      return [await send(), await send()];
    };
    expect(await signIn(`${HOME}, ${OLD}`, OLD)).toEqual([201, 401]);
    expect(await signIn('', OLD)).toEqual([401, 401]);
    expect(await signIn(`${HOME}, ${OLD}`, 'https://other.name.workers.dev')).toEqual([401, 401]);
    expect(await signIn(`${HOME}, ${OLD}`, OLD, HOME)).toEqual([401, 401]);
    expect(await signIn('a wrong://setting', HOME)).toEqual([201, 401]);
  });

  test.each([['slideboard.test, OLD.name.workers.dev'], [` ${HOME}/play\n${OLD}/ ${OLD},`], [[HOME, OLD]]])(
    'the setting may be typed as %j',
    async (typed) => {
      expect((await addressesWith(typed)).body).toEqual({ addresses: [OLD] });
    },
  );

  test.each(['*.example.com', 'http://example.com', 'me@example.com', 'https://'])(
    'the entry %s is refused by name',
    async (entry) => {
      const reply = await addressesWith(`${OLD} ${entry}`);
      expectProblem(reply, 503, 'unavailable', /ADDRESSES/);
      expect(reply.body.detail).toContain(`not "${entry}"`);
      const world = await createWorld({ vars: { ADDRESSES: entry } });
      expectProblem(await world.get('/health'), 503, 'unavailable', /ADDRESSES/);
    },
  );
});

test('a device that only takes a new token leaves its sites signed in, until it signs out with that', async () => {
  const world = await createWorld();
  const ada = await world.player();
  const site = (await world.post('/sessions/site', ada, { site: 'https://blog.test' })).body;
  const renewed = (await world.post('/sessions', undefined, { recoveryCode: ada.recoveryCode })).body;
  await world.call('DELETE', '/sessions/current?keepSites=true', { as: ada });
  const statusOf = async (as) => (await world.get('/players/me', { as })).status;
  expect([await statusOf(ada), await statusOf(site)]).toEqual([401, 200]);
  await world.call('DELETE', '/sessions/current', { as: renewed });
  expect(await statusOf(site)).toBe(401);
});

describe('a link', () => {
  test('says whose it is, and signs in once, however it is typed', async () => {
    const world = await createWorld();
    const ada = await world.player('Ada');
    const link = (await world.post('/players/me/links', ada)).body;
    expect(link.expiresAt).toBe('2026-12-25T12:10:00.000Z');
    expect((await world.post('/links/owner', undefined, link)).body).toEqual({ id: ada.id, name: 'Ada' });
    const typed = { code: ` ${link.code.toLowerCase().replaceAll('-', ' ')}\n` };
    const replies = await Promise.all(
      [link, typed].map((body) => world.post('/sessions/link', undefined, body)),
    );
    const [won, lost] = replies.sort((a, b) => a.status - b.status);
    expect([won.body.id, await isPlayOnly(world, won.body)]).toEqual([ada.id, false]);
    expectProblem(lost, 401, 'unauthorized', /has been used/);
    expectProblem(await world.post('/links/owner', undefined, typed), 401, 'unauthorized', /has been used/);
  });

  test('for a site can only play, works for ten minutes, and is one of five at most', async () => {
    const world = await createWorld();
    const ada = await world.player();
    const codes = [];
    for (let n = 0; n < 7; n++)
      codes.push((await world.post('/players/me/links', ada, { playOnly: true })).body);
    expect(await rows('select 1 from links')).toHaveLength(5);
    world.wait(599_999);
    expect(await isPlayOnly(world, (await world.post('/sessions/link', undefined, codes[6])).body)).toBe(
      true,
    );
    const next = (await world.post('/players/me/links', ada)).body;
    world.wait(600_000);
    expectProblem(await world.post('/sessions/link', undefined, next), 401, 'unauthorized', /expired/);
  });
});

test('a player sees their devices and sites, and signs out any one, this one too', async () => {
  const world = await createWorld();
  const headers = {
    Origin: 'https://news.test',
    'User-Agent': 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0) Version/18.0 Safari/604.1',
  };
  const ada = (await world.call('POST', '/players', { headers })).body;
  world.wait(1000);
  const site = (await world.post('/sessions/site', ada, { site: 'https://Blog.test/post?1' })).body;
  const { sessions } = (await world.get('/players/me/sessions', { as: ada })).body;
  expect(sessions).toMatchObject([
    { site: 'https://blog.test', playOnly: true, current: false },
    { site: 'https://news.test', device: 'Safari, iPhone', playOnly: false, current: true },
  ]);
  await world.call('DELETE', `/players/me/sessions/${sessions[1].id}`, { as: await world.player() });
  await world.call('DELETE', `/players/me/sessions/${sessions[0].id}`, { as: ada });
  expectProblem(await world.get('/players/me', { as: site }), 401, 'unauthorized');
  expect((await world.call('DELETE', '/sessions/current', { as: ada })).status).toBe(204);
  expectProblem(await world.get('/players/me', { as: ada }), 401, 'unauthorized');
});

test('the operator exports and erases a player by id', async () => {
  const { world, ada } = await withPasskey();
  await world.solve(ada);
  await world.post('/players/me/links', ada);
  const path = `/players/${ada.id}`;
  const { body } = await world.admin('GET', `${path}/export`);
  expect(body).toEqual((await world.get('/players/me/export', { as: ada })).body);
  expect(body).toMatchObject({ scores: { length: 1 }, passkeys: { length: 1 }, links: [{ used: false }] });
  expect((await world.admin('DELETE', path)).status).toBe(204);
  expect(JSON.stringify(await dump())).not.toContain(ada.id);
  expectProblem(await world.admin('GET', `${path}/export`), 404, 'not_found');
  expectProblem(await world.admin('DELETE', path), 404, 'not_found');
});
