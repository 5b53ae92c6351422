// The plugin, from the zip that the Worker offers, in a real WordPress.
import { writeFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { button, click, eventually, press, screenshot, see, start, useStage } from '../browser/stage.ts';
import { publisher } from '../support/publisher.ts';
import { PASSWORD, startWordPress } from './wordpress.ts';

vi.setConfig({ testTimeout: 120_000 });

const stage = useStage();
const LOG_IN = 'Log in to be ranked under your name';
const MEMBER = 'salt@example.com';
let site = null;
let courier = null;

beforeAll(async () => {
  site = await startWordPress();
  await site.php('foreach ($input as $user) wp_insert_user($user);', [
    { user_login: 'author', user_pass: PASSWORD, role: 'author' },
    { user_login: MEMBER, user_pass: PASSWORD, display_name: 'Salt & Pepper' },
  ]);
});
afterAll(() => site?.stop());

beforeEach(async () => {
  courier = await publisher(stage.server);
  site.setClock(stage.server.now());
  const zip = await fetch(`${stage.server.url}/slideboard-wordpress.zip`);
  writeFileSync(`${site.root}/plugin.zip`, Buffer.from(await zip.arrayBuffer()));
  await site.php(
    `WP_Filesystem(); unzip_file(ABSPATH . 'plugin.zip', WP_PLUGIN_DIR); activate_plugin('slideboard/slideboard.php');
    update_option('slideboard_settings', $input);`,
    { address: stage.server.url, edition: 'courier', secret: courier.signingSecret },
  );
});
afterEach(() => expect(site.complaints()).toEqual([]));

/** Publishes a post as the author, whose HTML WordPress filters, and gives its address. */
const publish = (content) =>
  site.php(
    `wp_set_current_user(get_user_by('login', 'author')->ID);
    return get_permalink(wp_insert_post(wp_slash(['post_title' => 'Puzzle', 'post_content' => $input, 'post_status' => 'publish'])));`,
    content,
  );

async function logIn(page, login) {
  // The form moves the focus and clears a field shortly after it loads.
  await page.locator('#user_login:focus').fill(login);
  await page.locator('#user_pass').fill(PASSWORD);
  await page.locator('#wp-submit').click();
  await page.waitForURL((url) => !url.pathname.includes('wp-login'));
}

async function openAs(login, address) {
  const page = await stage.tab();
  await page.goto(`${site.url}/wp-login.php?${new URLSearchParams({ redirect_to: address })}`);
  await logIn(page, login);
  return page;
}

/** Begins a game, lets the token expire, runs `meanwhile`, and solves the board. */
async function solvePastExpiry(page, scope, meanwhile = async () => {}) {
  const moves = await courier.solution();
  await start(scope);
  await press(page, moves.slice(0, 2));
  await stage.server.travel('2026-12-25T14:00:00Z');
  site.setClock(stage.server.now());
  await meanwhile();
  await press(page, moves.slice(2));
}

const tokensOn = (page) =>
  page.locator('slideboard-daily').evaluateAll((all) => all.map((one) => one.getAttribute('host-token')));

test('an author adds the puzzle, and a member is ranked under their name after their token expires in mid-game', async () => {
  const editor = await openAs('author', `${site.url}/wp-admin/post-new.php`);
  await click(editor.getByRole('dialog'), /^Close/);
  await editor.getByRole('textbox', { name: 'Add title' }).fill('Today’s puzzle');
  await editor.keyboard.press('Enter');
  await editor.keyboard.type('/slideboard');
  await editor.getByRole('option', { name: 'Slideboard' }).click();
  await see(editor, 'Readers see today’s puzzle here');
  await editor.getByLabel('Theme', { exact: true }).selectOption('light');
  await screenshot(editor, 'wordpress-editor', [1100]);
  await click(editor, 'Publish');
  await click(editor.locator('.editor-post-publish-panel'), 'Publish');
  const address = await editor
    .getByRole('link', { name: 'View Post', exact: true })
    .first()
    .getAttribute('href');

  const page = await stage.tab();
  await page.goto(address);
  await button(page.locator('slideboard-daily[theme=light]'), 'Start').waitFor();
  await screenshot(page, 'wordpress-visitor');
  await page.getByRole('link', { name: LOG_IN }).click();
  await logIn(page, MEMBER);
  expect(page.url()).toBe(address);
  await solvePastExpiry(page, page);
  await see(page, 'Rank 1 of 1');
  expect(await courier.ranked()).toEqual(['Salt & Pepper']);
  expect(await page.getByText(LOG_IN).isVisible()).toBe(false);
  await screenshot(page, 'wordpress-member');
});

test('a cached page holds no token, and each element of the edition gets one and has it renewed', async () => {
  const { url } = stage.server;
  const address = await publish(`[slideboard]\n\n${url}/play?edition=courier\n\n${url}/play`);
  const page = await openAs(MEMBER, address);
  expect(await (await page.request.get(address)).text()).not.toMatch(/host-token|eyJhbGci/);
  // As a page cache does: a visitor's copy, served to everyone without running WordPress.
  writeFileSync(`${site.root}/cached.html`, await (await fetch(address)).text());
  await page.goto(`${site.url}/cached.html`);
  const second = page.locator('slideboard-daily').nth(1);
  await button(second, 'Start').waitFor();
  const [first] = await tokensOn(page);
  expect(await tokensOn(page)).toEqual([expect.stringMatching(/^eyJ/), first, null]);
  await solvePastExpiry(page, second);
  await see(second, 'Rank 1 of 1');
  const [renewed] = await tokensOn(page);
  expect(renewed).not.toBe(first);
  expect(await tokensOn(page)).toEqual([renewed, renewed, null]);
});

test('a solve outlasts a lost renewal and the end of the login', async () => {
  const page = await openAs(MEMBER, await publish('[slideboard]'));
  await solvePastExpiry(page, page, () => page.route('**/admin-ajax.php*', (route) => route.abort()));
  await see(page, 'Your login could not be checked.');
  await screenshot(page, 'wordpress-failed', [360]);
  await page.unrouteAll();
  await page.context().clearCookies();
  await click(page.locator('.slideboard-notes'), 'Try again');
  await page.getByRole('link', { name: LOG_IN }).click();
  expect(await courier.ranked()).toEqual([]);
  await logIn(page, MEMBER);
  await eventually(courier.ranked).toEqual(['Salt & Pepper']);
});

test('a name is never a login or an email address, and the server takes every one', async () => {
  const standIn = expect.stringMatching(/^Member \d{4}$/);
  const cases = [
    [{ user_login: 'ada@example.com' }, standIn],
    [{ user_login: 'grace', display_name: 'Grace' }, standIn],
    [{ user_login: 'edsger', display_name: 'Mail e@example.com' }, standIn],
    [{ user_login: 'alan', nickname: 'O\'Hara & "Zoë"' }, 'O\'Hara & "Zoë"'],
    [{ user_login: 'long', display_name: '語'.repeat(70) }, '語'.repeat(64)],
  ];
  const tokens = await site.php(
    `return array_map(fn($user) => Slideboard\\sign_token(get_userdata(wp_insert_user(wp_slash($user)))), $input);`,
    cases.map(([user]) => ({ ...user, user_pass: PASSWORD })),
  );
  const players = await Promise.all(tokens.map((token) => stage.server.client(token).getMe()));
  expect(players.map(({ name }) => name)).toEqual(cases.map(([, name]) => name));
  await see(await openAs('grace', await publish('[slideboard]')), 'Choose a nickname for the rankings');
});

test("an author's shortcodes and links give the element with the listed attributes, and no others", async () => {
  const { url } = stage.server;
  const image = `${url}/card.png?a=1&b=2`;
  const embedBlock = (link) =>
    `<!-- wp:embed {"url":"${link}"} -->\n<figure class="wp-block-embed"><div class="wp-block-embed__wrapper">\n${link}\n</div></figure>\n<!-- /wp:embed -->`;
  const page = await stage.tab();
  await page.goto(
    await publish(
      [
        `[slideboard edition="Mini" image="${image}" numbers api="${site.url}" onclick="1"]`,
        `[slideboard edition="mini" theme='dark" onclick="1' image="javascript:1" numbers="false"]`,
        embedBlock(`${url}/play`),
        embedBlock(`${url}/play?difficulty=hard&lang=fr&theme[]=x&api=x#host-token=x`),
        `<!-- wp:slideboard/daily {"edition":"mini","image":"${url}/card.png","numbers":true} /-->`,
      ].join('\n\n'),
    ),
  );
  const attributes = await page.evaluate(async () => {
    const served = new DOMParser().parseFromString(await (await fetch(location)).text(), 'text/html');
    return [...served.querySelectorAll('slideboard-daily')].map((element) =>
      Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    );
  });
  expect(attributes).toEqual([
    { api: url, edition: 'mini', image, numbers: 'true' },
    { api: url, edition: 'mini', theme: 'darkonclick1' },
    { api: url },
    { api: url, difficulty: 'hard', lang: 'fr' },
    { api: url, edition: 'mini', image: `${url}/card.png`, numbers: 'true' },
  ]);
  await eventually(() => page.locator('slideboard-daily .frame').count()).toBe(5);
  expect(await page.getByText('Play today’s puzzle').filter({ visible: true }).count()).toBe(0);
});

test('the settings page names each fault, never shows the secret, and is for administrators', async () => {
  await site.php(`delete_option('slideboard_settings');`);
  const address = `${site.url}/wp-admin/options-general.php?page=slideboard`;
  const post = await publish('[slideboard]');
  const author = await openAs('author', post);
  await see(author, 'once an administrator has entered its address');
  expect((await author.request.get(address)).status()).toBe(403);

  const page = await openAs('admin', address);
  async function save(fields, verdict) {
    for (const [label, value] of Object.entries(fields))
      await page.getByLabel(label, { exact: true }).fill(value);
    await Promise.all([page.waitForEvent('load'), click(page, 'Save and check the connection')]);
    expect((await page.locator('.wrap .notice').allTextContents()).join(' ')).toMatch(verdict);
  }
  await save({ Address: 'my puzzle' }, '“my puzzle” is not a web address');
  await save({ Address: site.url }, 'not as a Slideboard server');
  await save({ Address: ` ${stage.server.url}/builder?theme=dark ` }, 'Everyone plays as a guest');
  await save({ Edition: 'The Courier' }, 'is not an edition’s id');
  await save({ Edition: 'nothing' }, /The server refused: .*edition/);
  await save({ Edition: 'Courier' }, 'Nobody is ranked until you enter its signing secret');
  await save({ 'Signing secret': 'wrong' }, 'is not signed with a signing secret of "courier"');
  await save({ 'Signing secret': courier.signingSecret }, 'Connected to The Courier');
  await save({}, 'Connected to The Courier');
  await screenshot(page, 'wordpress-settings');
  expect(await page.content()).not.toContain(courier.signingSecret);
  expect(await stage.server.rows('select id from players')).toEqual([]);

  const form = { option_page: 'slideboard', action: 'update', 'slideboard_settings[edition]': 'mini' };
  const withoutNonce = await page.request.post(`${site.url}/wp-admin/options.php`, { form });
  expect(withoutNonce.status()).toBe(403);
  await page.getByLabel('Remove the saved secret').check();
  await save({}, 'Nobody is ranked until');
  await stage.server.pause();
  await save({}, 'WordPress cannot reach this address').finally(() => stage.server.resume());
});

test("uninstalling leaves no setting, and a pasted link is then an iframe that WordPress's own script resizes", async () => {
  const left = await site.php(`deactivate_plugins('slideboard/slideboard.php');
    uninstall_plugin('slideboard/slideboard.php'); return get_option('slideboard_settings');`);
  expect(left).toBe(false);
  const page = await stage.tab();
  await page.goto(await publish(`${stage.server.url}/play`));
  const frame = page.frameLocator('iframe[sandbox="allow-scripts"]');
  const overhang = () =>
    frame.locator('html').evaluate((root) => Math.ceil(root.getBoundingClientRect().height) - innerHeight);
  await page.locator('blockquote.wp-embedded-content').waitFor({ state: 'hidden' });
  await eventually(overhang).toBe(0);
  await see(frame, 'Start');
  await screenshot(page, 'wordpress-oembed', [1100]);
  await page.setViewportSize({ width: 360, height: 640 });
  await page.locator('iframe').scrollIntoViewIfNeeded();
  await eventually(overhang).toBe(0);
  await start(frame);
  await press(page, await stage.server.solution());
  await see(frame, 'Rank 1 of 1');
});
