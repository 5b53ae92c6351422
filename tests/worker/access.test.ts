// Taking access away: what a session has made ends with it.
import { describe, expect, test } from 'vitest';
import { newAuthenticator } from '../support/authenticator.ts';
import { createWorld, expectProblem, HOME } from './world.ts';

async function setUp() {
  const world = await createWorld();
  const guest = await world.player('Ada');
  const post = async (path, as?, body?) => (await world.post(path, as, body)).body;
  const act = {
    link: (as, playOnly = false) => post('/players/me/links', as, { playOnly }),
    redeem: (link) => world.post('/sessions/link', undefined, link),
    device: async (as) => (await act.redeem(await act.link(as))).body,
    site: (as) => post('/sessions/site', as, { site: 'https://blog.test' }),
    async passkey(as) {
      const key = newAuthenticator(HOME);
      const made = await post(
        '/players/me/passkeys',
        as,
        key.create(await post('/players/me/passkeys/options', as)),
      );
      const signIn = async () =>
        world.post('/sessions/passkey', undefined, key.get(await post('/sessions/passkey/options')));
      return { signIn, session: made.session };
    },
    sessions: async (as) => (await world.get('/players/me/sessions', { as })).body.sessions,
    idOf: async (as) => (await act.sessions(as)).find(({ current }) => current).id,
    end: async (other, as, fault?) =>
      world.call('DELETE', `/players/me/sessions/${await act.idOf(other)}`, { as, fault }),
    work: (...all) =>
      Promise.all(all.map(async (as) => (await world.get('/players/me', { as })).status === 200)),
  };
  const first = await act.passkey(guest);
  return { world, ...act, owner: first.session, ownersKey: first };
}

describe.each([
  ['ending its session', ({ end, owner }, b) => end(b, owner)],
  ['signing out others', ({ world, owner }) => world.call('DELETE', '/players/me/sessions', { as: owner })],
])('%s', (_, signOut) => {
  test('leaves a device no way back: no link, code, site, linked device or passkey', async () => {
    const scene = await setUp();
    const { world, owner, ownersKey, link, redeem, device, site, passkey, work } = scene;
    const b = await device(owner);
    const c = await device(b);
    const tokens = [b, c, await site(b), await site(c)];
    const links = [await link(b), await link(b, true), await link(c)];
    const keys = [await passkey(b), await passkey(c)];

    expect((await signOut(scene, b)).status).toBe(204);
    expect(await work(owner, ...tokens)).toEqual([true, false, false, false, false]);
    for (const one of links) {
      expectProblem(await world.post('/links/owner', undefined, one), 401, 'unauthorized', /cancelled/);
      expectProblem(await redeem(one), 401, 'unauthorized', /cancelled/);
    }
    for (const key of keys) expectProblem(await key.signIn(), 401, 'unauthorized', /removed/);
    expect((await ownersKey.signIn()).status).toBe(201);
  });
});

test.each([
  ['DELETE', '/players/me/sessions'],
  ['POST', '/players/me/recovery-code'],
])("%s %s voids every open link and site code, the caller's too", async (method, path) => {
  const { world, owner, link, redeem, device } = await setUp();
  const b = await device(owner);
  const links = [await link(b), await link(b, true), await link(owner), await link(owner, true)];
  await world.call(method, path, { as: owner });
  for (const one of links) expectProblem(await redeem(one), 401, 'unauthorized');
  expect((await redeem(await link(owner))).status).toBe(201);
});

test('a new phone that signs the old one out keeps itself, what it made, and the passkey that it came by', async () => {
  const { owner, ownersKey, device, site, end, work } = await setUp();
  const linked = await device(owner);
  const [oldSite, newSite] = [await site(owner), await site(linked)];
  const byPasskey = (await ownersKey.signIn()).body;
  const second = await device(byPasskey);
  await end(owner, byPasskey);
  expect(await work(owner, oldSite, linked, newSite, byPasskey, second)).toEqual([
    false,
    false,
    false,
    false,
    true,
    true,
  ]);
  expect((await ownersKey.signIn()).status).toBe(201);

  const newest = await device(second);
  const its = await site(newest);
  await end(second, newest);
  expect(await work(second, newest, its)).toEqual([false, true, true]);
});

test('a device that signs itself out takes its links and sites along, but not the phone that it linked', async () => {
  const { world, owner, ownersKey, link, redeem, device, site, work } = await setUp();
  const [phone, blog, open] = [await device(owner), await site(owner), await link(owner)];
  await world.call('DELETE', '/sessions/current', { as: owner });
  expect(await work(owner, blog, phone)).toEqual([false, false, true]);
  expectProblem(await redeem(open), 401, 'unauthorized');
  expect((await ownersKey.signIn()).status).toBe(201);
});

test('signing itself out does not save the passkey that an intruder made', async () => {
  const { world, owner, device, passkey } = await setUp();
  const b = await device(owner);
  const key = await passkey(b);
  await world.call('DELETE', '/sessions/current', { as: b });
  await world.call('DELETE', '/players/me/sessions', { as: owner });
  expectProblem(await key.signIn(), 401, 'unauthorized', /removed/);
});

test('of two devices that sign each other out at once, one stays', async () => {
  const { owner, ownersKey, end, work } = await setUp();
  const b = (await ownersKey.signIn()).body;
  let trips = 0;
  const late = await end(owner, b, async () => {
    if (++trips === 2) await end(b, owner);
  });
  expectProblem(late, 403, 'forbidden');
  expect(await work(owner, b)).toEqual([true, false]);
});

test('approving a site admits only the token that it showed, under the origin that the player saw', async () => {
  const { world, owner, site, device, link, redeem, sessions, work } = await setUp();
  const guest = (await world.call('POST', '/players', { headers: { Origin: 'https://bank.test' } })).body;
  const minted = [await site(guest), await device(guest)];
  const open = await link(guest);
  const before = await sessions(owner);
  world.wait(1000);
  const merged = await world.post('/players/me/merge', owner, {
    token: guest.token,
    site: 'https://news.test/a',
  });
  expect(merged.body).toEqual({ done: true });
  expect(await work(guest, ...minted)).toEqual([true, false, false]);
  expectProblem(await redeem(open), 401, 'unauthorized');
  const added = (await sessions(owner)).filter(({ id }) => !before.some((one) => one.id === id));
  expect(added).toMatchObject([{ site: 'https://news.test', playOnly: true }]);
});
