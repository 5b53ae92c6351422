// `/account` says what happened, to whom, and why something did not work.
import { expect, test } from 'vitest';
import { audit } from './audit.ts';
import { newKeyring } from './passkeys.ts';
import {
  button,
  click,
  clickAndClose,
  eventually,
  openMenu,
  screenshot,
  see,
  start,
  useStage,
} from './stage.ts';
import { deviceOf } from './team-table.ts';

const stage = useStage();

async function show(page, sign, name) {
  await audit(page, sign);
  await screenshot(page, name);
}

async function signIn(page, { recoveryCode }) {
  await page.getByLabel('Recovery code').last().fill(recoveryCode);
  await click(page, 'Sign in');
}

async function accountOf(player, keyring = newKeyring(), origin = stage.server.url) {
  const page = await keyring.attach(await stage.tab());
  await page.goto(`${origin}/account`);
  await signIn(page, player);
  await see(page, 'Devices and sites');
  return page;
}

async function makePasskey(page) {
  await click(page, 'Make a passkey');
  await see(page, 'your streak is safe');
}

const devicesOn = (page) => page.locator('.devices li p').allInnerTexts();

test('a deletion is confirmed, and neither the other device nor the old code blames the player', async () => {
  const ada = await stage.server.solver('Ada');
  const other = await deviceOf(stage, ada, `${stage.server.url}/play`);
  await see(other, 'Rank 1 of 1');
  const page = await accountOf(ada);
  await click(page, 'Delete my data');
  await click(page, 'Delete for good');
  await show(page, 'Your data is deleted.', 'account-deleted');
  await signIn(page, ada);
  await see(page, 'its player may have been deleted');

  await other.reload();
  await show(other, /Ada. cannot be found: that player may have been deleted/, 'other-device-deleted');
  expect(await other.getByText('Sign in to go on as').count()).toBe(0);

  await signIn(page, await stage.server.solver('Bob'));
  await see(page, 'Devices and sites');
  expect(await page.getByText('Your data is deleted.').count()).toBe(0);
});

test('a first passkey leaves one row for each device, and tells another device that it can only play', async () => {
  const ada = await stage.server.solver('Ada');
  const keyring = newKeyring();
  const [other, page] = [await accountOf(ada, keyring), await accountOf(ada, keyring)];
  const { token } = await other.evaluate(() =>
    JSON.parse(localStorage[`slideboard:${location.origin}:player`]),
  );
  const site = await stage.server.client(token).signInSite('https://blog.test');
  await makePasskey(page);
  // The one that solved, the site, and the two browsers.
  await eventually(() => devicesOn(page)).toHaveLength(4);
  await click(page, 'Make a passkey');
  await show(page, 'This device already has a passkey for you', 'account-passkey-exists');

  await other.goto(`${stage.server.url}/play`);
  await click(other, 'Your player');
  await see(other, 'This device can only play as you.');
  const popup = await keyring.open(other, () => click(other, 'Passkeys and devices'));
  await popup.getByRole('heading', { name: 'Ada' }).waitFor();
  await show(popup, 'This device can only play as you.', 'account-play-only');
  await button(popup, 'Sign out here').waitFor();
  await click(popup, 'Sign in with a passkey');
  await see(popup, 'Devices and sites');
  await eventually(async () => (await devicesOn(popup)).map((row) => row.includes('can only play'))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect((await stage.server.client(site.token).getMe()).name).toBe('Ada');
});

test('a first passkey whose reply is lost is said to be saved, and signs in', async () => {
  const page = await accountOf(await stage.server.solver('Ada'));
  await page.route('**/players/me/passkeys', async (route) => {
    if (route.request().method() !== 'POST') return route.continue();
    await route.fetch();
    await route.abort();
  });
  await click(page, 'Make a passkey');
  await show(page, 'Your passkey is saved.', 'account-passkey-lost-reply');
  await click(page, 'Sign in with a passkey');
  await see(page, 'Devices and sites');
});

test('the refusal of one link is not shown under the next', async () => {
  const ada = await stage.server.solver('Ada');
  const [first, second] = [await ada.client.createLink(), await ada.client.createLink()];
  const page = await stage.open(`/account#link=${first.code}`);
  await see(page, /Sign in as .Ada./);
  await stage.server.client().signInByLink(first.code);
  await click(page, 'Sign in');
  await see(page, 'This link has been used');
  await page.goto(`${stage.server.url}/account#link=${second.code}`);
  await page.getByText('This link has been used').waitFor({ state: 'detached' });
  await see(page, /Sign in as .Ada./);
  expect(await page.getByText('This link has been used').count()).toBe(0);
});

test('devices that signed in alike within one minute can be told apart', async () => {
  const ada = await stage.server.solver('Ada');
  for (let n = 0; n < 2; n++) await stage.server.client().signIn(ada.recoveryCode);
  const page = await accountOf(ada);
  const names = await button(page, /^Sign out: /).evaluateAll((all) => all.map((one) => one.ariaLabel));
  expect(new Set(names).size).toBe(3);
});

test('a guest who goes on without a passkey, and makes one later, stays signed in on their site', async () => {
  const site = await stage.visit();
  await start(site);
  await eventually(() => stage.server.rows('select 1 from starts')).toHaveLength(1);
  await openMenu(site, 'Keep your streak');
  const popup = await newKeyring().open(site, () => click(site, 'Keep my streak'));
  await click(popup, 'Go on without a passkey');
  // The question before it has the same words in a sentence, and a button of the same name.
  await popup.getByRole('heading', { name: 'Devices and sites' }).waitFor();
  await makePasskey(popup);
  await clickAndClose(popup, 'Back to the game');
  await click(site, 'Your player');
  await see(site, 'This site can only play as you');
});

test('an address or a browser that cannot have passkeys is named as the cause', async () => {
  const ada = await stage.server.solver('Ada');
  const origin = stage.server.url.replace('localhost', '127.0.0.1');
  const page = await accountOf(ada, newKeyring(), origin);
  await click(page, 'Make a passkey');
  await see(page, new RegExp(`Passkeys cannot work at .${origin}`));

  await page.addInitScript(() => delete window.PublicKeyCredential);
  await page.goto(`${stage.server.url}/account`);
  await click(page, 'Sign in with a passkey');
  await see(page, 'This browser or device cannot keep passkeys.');
});

test('a link names the player whom it would replace, and is not spent on a device that needs none', async () => {
  const [ada, bob] = [await stage.server.solver('Ada'), await stage.server.solver('Bob')];
  const link = `${stage.server.url}/account#link=${(await ada.client.createLink()).code}`;
  const own = await accountOf(ada);
  await own.goto(link);
  await see(own, /This device is signed in as .Ada. already/);

  const page = await accountOf(bob);
  await makePasskey(page);
  await page.goto(link);
  await see(page, /Sign in as .Ada./);
  await show(page, /This device now plays as .Bob., and would leave that player/, 'link-replaces');
  await click(page, 'Sign in');
  await page.getByRole('heading', { name: 'Ada' }).waitFor();
  await eventually(() =>
    stage.server.rows('select play_only from sessions where player_id = ?', bob.id),
  ).toEqual([{ play_only: 1 }]);
});

test('a passkey from the old address signs in on the new one, in the window of a site that embeds it', async () => {
  const ada = await stage.server.solver('Ada');
  const keyring = newKeyring();
  const [old, next] = ['old', 'new'].map((name) =>
    stage.server.url.replace('localhost', `${name}.localhost`),
  );
  await makePasskey(await accountOf(ada, keyring, old));
  await stage.server.restart({ ADDRESSES: `${next}, ${old}` });
  const offer = new RegExp(`Use a passkey from .${new URL(old).host}`);

  const site = await stage.tab();
  await site.goto(
    stage.host(
      `<!doctype html><script type="module" src="${next}/widget.js"></script><slideboard-daily></slideboard-daily>`,
    ),
  );
  const popup = await keyring.open(site, () => click(site, 'Played before?'));
  await click(popup, 'Sign in with a passkey');
  await show(popup, 'Your device gave no passkey', 'relay-offer');
  await click(popup, offer);
  await click(popup, 'Cancel');
  await click(popup, offer);
  await show(popup, 'This is another address of the same game.', 'relay');
  const relay = popup.url();
  const answers = [];
  popup.on('framenavigated', (frame) => answers.push(frame.url()));
  await click(popup, 'Sign in with a passkey');
  await see(popup, /Play as .Ada. on/);
  expect(popup.url()).toBe(`${next}/account?intent=sign-in&lang=en`);
  await clickAndClose(popup, 'Allow');
  await see(site, 'Your best today');
  // The old address has only the session that made the passkey.
  expect(
    await stage.server.rows('select site from sessions where not play_only order by created_at'),
  ).toEqual([{ site: old }, { site: next }]);

  const stranger = await stage.tab();
  await stranger.goto(answers.find((url) => url.includes('#passkey=')));
  await see(stranger, 'This tab did not ask for that passkey');
  await stranger.goto(relay.replace('new.localhost', 'unlisted.localhost'));
  await show(stranger, 'is not listed as an address of this game', 'relay-refused');
  expect(await button(stranger, 'Sign in with a passkey').count()).toBe(0);
});
