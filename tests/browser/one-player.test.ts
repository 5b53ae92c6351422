// One player on every device and site: passkeys, links, merging, and what a site can and cannot get.
import { expect, test } from 'vitest';
import { audit } from './audit.ts';
import { newKeyring } from './passkeys.ts';
import {
  button,
  click,
  clickAndClose,
  eventually,
  openMenu,
  press,
  screenshot,
  see,
  start,
  useStage,
} from './stage.ts';

const stage = useStage();

async function solve(page, level, scope = page) {
  await click(scope, level);
  await start(scope);
  await press(page, await stage.server.solution(level.toLowerCase()));
  await see(scope, /^Rank \d of \d$/);
}

const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const playerOn = async (page) =>
  JSON.parse(Object.entries(await stored(page)).find(([key]) => key.endsWith(':player'))[1]);
const powersOf = async ({ token }) =>
  (await stage.server.client(token).getToday()).player.playOnly ? 'play' : 'full';

async function show(page, sign, name) {
  await audit(page, sign);
  await screenshot(page, name);
}

async function signInHere(page, { recoveryCode }) {
  await page.getByLabel('Recovery code').fill(recoveryCode);
  await click(page, 'Sign in');
}

test('a guest on one site makes a passkey, and brings along what they solve as a guest in an iframe on another', async () => {
  const keyring = newKeyring();
  const siteA = await stage.visit();
  await solve(siteA, 'Normal');
  const guest = await playerOn(siteA);
  await openMenu(siteA, 'Keep your streak');
  const keeping = await keyring.open(siteA, () => click(siteA, 'Keep my streak'));
  await show(keeping, 'Your first passkey replaces your recovery code', 'window-keep');
  await click(keeping, 'Make a passkey');
  await see(keeping, 'Devices and sites');
  await show(keeping, 'your streak is safe', 'window-kept');
  await clickAndClose(keeping, 'Back to the game');
  await click(siteA, 'Your player');
  await show(siteA, 'This site can only play as you', 'play-only');
  await openMenu(siteA, 'Your data');
  expect([await powersOf(await playerOn(siteA)), await button(siteA, 'Delete my data').count()]).toEqual([
    'play',
    0,
  ]);
  await expect(stage.server.client().signIn(guest.recoveryCode)).rejects.toMatchObject({ status: 401 });

  const siteB = await stage.tab();
  await siteB.goto(
    stage.host(
      `<!doctype html><title>B</title><iframe title="Game" src="${stage.server.url}/embed" width="420" height="1400"></iframe>`,
    ),
  );
  const frame = siteB.frameLocator('iframe');
  await solve(siteB, 'Easy', frame);
  const spare = await stage.server.client().signIn((await playerOn(siteB.frames()[1])).recoveryCode);
  await openMenu(frame, 'Keep your streak');
  await see(frame, 'your browser may forget you');
  await openMenu(frame, 'Played before?');
  const signingIn = await keyring.open(siteB, () => click(frame, 'Open the sign-in window'));
  await show(signingIn, 'No passkey?', 'window-sign-in');
  await click(signingIn, 'Sign in with a passkey');
  await show(
    signingIn,
    new RegExp(`Play as .${guest.name}. on .${new URL(siteB.url()).origin}.\\?`),
    'window-consent',
  );
  await clickAndClose(signingIn, 'Allow');
  await button(frame, 'Normal Solved').waitFor();
  await click(frame, 'Your player');
  await eventually(() => frame.locator('slideboard-daily').evaluate(({ player }) => player.name)).toBe(
    guest.name,
  );

  const { player } = await stage.server.client(guest.token).getToday();
  expect([player.results.length, player.streak]).toEqual([2, 1]);
  await expect(stage.server.client(spare.token).getMe()).rejects.toMatchObject({ status: 401 });
  expect(await stage.server.rows('select id from players')).toEqual([{ id: guest.id }]);
  expect(
    await stage.server.rows(`select player_id, key from entries where ranking like 'all-time%'`),
  ).toEqual([{ player_id: guest.id, key: -200 }]);
  expect(await stage.server.rows('select 1 from entries group by ranking having count(*) > 1')).toEqual([]);
});

test('"Played before?" opens the window at once, and the site gets a token that only plays, which the player can end', async () => {
  const ada = await stage.server.solver('Ada');
  const page = await stage.visit();
  const popup = await newKeyring().open(page, () => click(page, 'Played before?'));
  expect(await page.getByLabel('Recovery code').count()).toBe(0);
  await click(popup, 'Sign in with a passkey');
  await see(popup, 'Your device gave no passkey');
  await signInHere(popup, ada);
  await clickAndClose(popup, 'Allow');
  await see(page, 'Your best today');
  expect(await powersOf(await playerOn(page))).toBe('play');

  const account = await page.context().newPage();
  await account.goto(`${stage.server.url}/account`);
  await click(account.locator('.devices li', { hasText: new URL(page.url()).host }), /^Sign out: /);
  await click(account.locator('.devices .box'), 'Sign out');
  await see(account, 'It is signed out.');
  await page.reload();
  await see(page, 'This device was signed out.');
  await click(account, 'Sign out here');
  await click(account, 'Sign out here');
  await see(account, 'You are signed out here.');
  await eventually(() => stored(account)).toEqual({});
  expect((await ada.client.getSessions()).sessions).toHaveLength(1);
});

test('a page of another origin gets nothing without a tap, and after one only the origin that was shown gets anything', async () => {
  const ada = await stage.server.solver('Ada');
  const page = await stage.open('/account');
  await signInHere(page, ada);
  await see(page, 'Devices and sites');
  const listen = '<script>heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>';
  const address = stage.host(`<!doctype html><title>Other</title>${listen}`);
  await page.goto(address);
  const hello = { slideboard: 'hello', framedIn: 'https://trusted.example/' };
  const popup = await newKeyring().open(page, () =>
    page.evaluate(
      ([url, message]) => {
        const opened = open(url, '_blank', 'popup');
        setInterval(() => opened.postMessage(message, '*'), 50);
      },
      [`${stage.server.url}/account?intent=manage`, hello],
    ),
  );
  await see(popup, new URL(address).origin);
  await button(popup, 'Allow').hover();
  expect([await page.evaluate(() => heard), (await ada.client.getSessions()).sessions.length]).toEqual([
    [],
    2,
  ]);

  await page.evaluate((url) => location.assign(url), address.replace('127.0.0.1', 'localhost'));
  await page.waitForURL(/localhost/);
  await click(popup, 'Allow');
  await see(popup, 'Devices and sites');
  expect(await page.evaluate(() => heard)).toEqual([]);
});

test("for a player who has a passkey, the window ignores a site's token", async () => {
  const keyring = newKeyring();
  const own = await keyring.attach(await stage.open('/account'));
  await signInHere(own, await stage.server.solver('Ada'));
  await click(own, 'Make a passkey');
  await see(own, 'your streak is safe');
  const { id, name, token } = await playerOn(own);

  const site = await stage.visit();
  await site.evaluate(
    ([key, value]) => localStorage.setItem(key, value),
    [`slideboard:${stage.server.url}:player`, JSON.stringify({ id, name, token })],
  );
  await site.reload();
  await click(site, 'Your player');
  const popup = await keyring.open(site, () => click(site, 'Passkeys and devices'));
  await button(popup, 'Sign in with a passkey').waitFor();
  expect(await popup.getByText('Ada').count()).toBe(0);

  await click(own, /^Remove: /);
  await click(own, 'Remove');
  await see(own, 'The passkey is removed.');
  await click(popup, 'Sign in with a passkey');
  await see(popup, 'It may have been removed, or its player deleted.');
});

test('a link shows whose it is and asks, offers to bring the guest along, and works once', async () => {
  const first = await stage.open('/account');
  await signInHere(first, await stage.server.solver('Ada'));
  await click(first, 'Link for another device');
  await show(first, 'It works once, for ten minutes', 'account-link');
  const link = await first.locator('.one-use').textContent();

  const second = await stage.open('/play');
  await solve(second, 'Easy');
  await second.goto(link);
  await show(second, /Sign in as .Ada. on this device\?/, 'link-question');
  expect([second.url(), (await playerOn(second)).name]).toEqual([
    `${stage.server.url}/account`,
    expect.not.stringMatching('Ada'),
  ]);
  await see(second, 'has played on this device. Next, you can bring');
  await click(second, 'Sign in');
  await show(second, 'Bring their solves along', 'merge-question');
  // The link is spent, so both the sign-in and its question outlast a reload, on any of our pages.
  await second.goto(`${stage.server.url}/play`);
  await show(second, 'played here before you signed in.', 'merge-notice');
  await click(second, 'Keep their solves?');
  await see(second, 'Bring their solves along');
  await second.goto(`${stage.server.url}/account`);
  await click(second, 'Bring them along');
  await see(second, 'Devices and sites');
  expect((await stage.server.client((await playerOn(second)).token).getToday()).player).toMatchObject({
    name: 'Ada',
    playOnly: false,
    results: { length: 2 },
  });
  // The one that solved, and the two browsers.
  await eventually(() => second.locator('.devices li').count()).toBe(3);

  await second.goto(link);
  await see(second, 'This link has been used, or has expired.');
});

test('where the window is cut off from its opener, a one-use code signs the site in for play', async () => {
  const ada = await stage.server.solver('Ada');
  const page = await stage.tab();
  await page.goto(stage.hostPage(undefined, { 'Cross-Origin-Opener-Policy': 'same-origin' }));
  const popup = await newKeyring().open(page, () => click(page, 'Played before?'));
  await signInHere(popup, ada);
  await click(popup, 'Code for a site');
  await page.getByText('No window, or nothing happens?').click();
  const field = page.getByLabel('Code for this site');
  await field.fill((await ada.client.createLink()).code);
  await click(page, 'Sign in');
  await show(page, 'That is no working code for a site.', 'site-code');
  await field.fill(await popup.locator('.one-use').textContent());
  await click(page, 'Sign in');
  await see(page, 'Your best today');
  expect(await powersOf(await playerOn(page))).toBe('play');
});

test("a second person's sign-in can be cancelled, which gives the device back to its regular, code and all", async () => {
  const kid = await stage.server.solver('Kid');
  const page = await stage.open('/');
  await solve(page, 'Easy');
  const regular = await playerOn(page);
  await page.goto(`${stage.server.url}/account`);
  await signInHere(page, kid);
  await show(page, 'only their recovery code leads back to', 'account-leave-behind');
  await page.reload();
  await click(page, 'Cancel');
  await page.getByRole('heading', { name: regular.name }).waitFor();
  expect(await playerOn(page)).toEqual(regular);
  await eventually(() =>
    stage.server.rows('select 1 from sessions where player_id = ?', kid.id),
  ).toHaveLength(1);
});

test("a signed-out player's waiting solve is not the next person's, and is sent when they are back", async () => {
  const kid = await stage.server.solver('Kid', 0, { difficulty: 'hard' });
  const page = await stage.open('/');
  await page.route('**/scores', (route) => route.abort());
  await start(page);
  await press(page, await stage.server.solution());
  await see(page, 'Not sent yet');
  const mo = await playerOn(page);
  await stage.server.client((await stage.server.client().signIn(mo.recoveryCode)).token).signOutOthers();
  await page.goto(`${stage.server.url}/account`);
  await see(page, 'Sign in to go on as');
  await page.unroute('**/scores');
  const solvers = () =>
    stage.server.rows(`select player_id as id from scores where puzzle_id like '%normal'`);
  await signInHere(page, kid);
  await page.getByRole('heading', { name: 'Kid' }).waitFor();
  await page.goto(stage.server.url);
  await see(page, /Hello, .Kid/);
  expect(await solvers()).toEqual([]);

  await page.goto(`${stage.server.url}/account`);
  await page.getByLabel('Recovery code').last().fill(mo.recoveryCode);
  await click(page, 'Sign in');
  await click(page, 'Leave them behind');
  await page.goto(stage.server.url);
  await eventually(solvers).toEqual([{ id: mo.id }]);
});

test('nothing is written to the browser before Start', async () => {
  const page = await stage.visit(
    '<slideboard-daily></slideboard-daily><slideboard-practice></slideboard-practice>',
  );
  for (const tag of ['slideboard-daily', 'slideboard-practice']) await click(page.locator(tag), 'Hard');
  await click(page, 'Rankings');
  await see(page, 'Nobody is ranked yet.');
  expect([await stored(page), await page.context().cookies()]).toEqual([{}, []]);
  await click(page, 'Back');
  await start(page.locator('slideboard-daily'));
  await eventually(async () => Object.keys(await stored(page)).join()).toMatch(/:player/);
});

test('with storage="none" the game plays and ranks and writes nothing, and taking that off saves it all', async () => {
  const page = await stage.visit(
    '<slideboard-ranking></slideboard-ranking><slideboard-daily storage="none"></slideboard-daily>',
  );
  await solve(page, 'Easy', page.locator('slideboard-daily'));
  expect(await stored(page)).toEqual({});
  await page.locator('slideboard-daily').evaluate((tag) => tag.removeAttribute('storage'));
  await eventually(async () => Object.keys(await stored(page)).join()).toMatch(/:player/);
  await page.goto(stage.hostPage());
  await see(page, 'Rank 1 of 1');
});

test('consent in a second tab does not replace the player whom the first has saved meanwhile', async () => {
  const early = await stage.visit('<slideboard-daily storage="none"></slideboard-daily>');
  await solve(early, 'Easy');
  const late = await early.context().newPage();
  await late.goto(stage.hostPage());
  await solve(late, 'Normal');
  const saved = await playerOn(late);
  await early.bringToFront();
  await see(early, 'Rank 1 of 1');
  await early.locator('slideboard-daily').evaluate(async (tag) => {
    tag.removeAttribute('storage');
    await tag.updateComplete;
  });
  expect(await playerOn(early)).toEqual(saved);
  expect(Object.keys(await stored(early)).join()).not.toContain(':easy');
  await eventually(() => early.locator('slideboard-daily').evaluate(({ player }) => player?.id)).toBe(
    saved.id,
  );
});

test('a tag with storage="none" that leaves the page is no consent, but one that takes its place is', async () => {
  const page = await stage.visit(
    '<slideboard-daily edition="mini"></slideboard-daily><slideboard-daily storage="none"></slideboard-daily>',
  );
  await solve(page, 'Easy', page.locator('[storage=none]'));
  await page.locator('[storage=none]').evaluate((tag) => tag.remove());
  await page.locator('slideboard-daily').evaluate(async (tag) => {
    tag.setAttribute('theme', 'dark');
    await tag.updateComplete;
  });
  expect(await stored(page)).toEqual({});
  await page.evaluate(() => document.body.append(document.createElement('slideboard-daily')));
  await eventually(async () => Object.keys(await stored(page)).join()).toMatch(/:player/);
});

test('once the tag with storage="none" has left, a Start in another kind of tag is saved', async () => {
  const page = await stage.visit('<slideboard-ranking storage="none"></slideboard-ranking>');
  await see(page, 'Nobody is ranked yet.');
  await page
    .locator('slideboard-ranking')
    .evaluate((tag) => tag.replaceWith(document.createElement('slideboard-daily')));
  await solve(page, 'Easy');
  expect(Object.keys(await stored(page)).join()).toMatch(/:player/);
});

test("the Worker's own page asks for storage that lasts, once there is something to keep", async () => {
  const page = await stage.tab();
  await page.addInitScript(() => {
    navigator.storage.persist = async () => (window.asked = true);
  });
  await page.goto(stage.server.url);
  await see(page, 'Your game is ready');
  expect(await page.evaluate(() => window.asked)).toBeUndefined();
  await solve(page, 'Easy');
  await eventually(() => page.evaluate(() => window.asked)).toBe(true);
});
