import { expect, test } from 'vitest';
import { publisher } from '../support/publisher.ts';
import { audit } from './audit.ts';
import { button, click, eventually, PICTURE, screenshot, see, useStage } from './stage.ts';

const stage = useStage();

const openBuilder = (options = {}) =>
  stage.open('/builder', { permissions: ['clipboard-read', 'clipboard-write'], ...options });
const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());
const copyButton = (page, id) => page.locator(`[data-copy=${id}]`);

/** Presses a Copy button, and gives what it then says. */
async function pressCopy(page, id) {
  await copyButton(page, id).click();
  await eventually(() => copyButton(page, id).textContent()).not.toMatch(/^Copy /);
  return copyButton(page, id).textContent();
}

test('code with an unknown league or half an address is not copied', async () => {
  const page = await openBuilder();
  await page.evaluate(() => navigator.clipboard.writeText('untouched'));
  await page.getByLabel("League's id or link").fill('nobody');
  for (const id of ['snippet', 'iframe', 'link'])
    expect(await pressCopy(page, id)).toBe('Not copied: No league has this id.');
  await screenshot(page, 'builder-refusal');
  await page.getByLabel("League's id or link").fill('');
  await page.getByLabel('Address of a picture').fill('cat.png');
  expect(await pressCopy(page, 'snippet')).toMatch(/^Not copied: The picture/);
  expect(await clipboardOf(page)).toBe('untouched');
});

test('Copy just after a change waits for the new code, and after a failure it asks again', async () => {
  const page = await openBuilder();
  expect(await pressCopy(page, 'iframe')).toBe('Copied');
  const held = [];
  await page.route('**/oembed?*', (route) => held.push(route));
  await page.getByLabel('Theme').selectOption('dark');
  expect(await copyButton(page, 'iframe').textContent()).toBe('Copy the iframe');
  await copyButton(page, 'iframe').click();
  await eventually(() => held.length).toBe(1);
  await held[0].continue();
  await see(page, 'Copied');
  expect(await clipboardOf(page)).toMatch(/^<iframe .*theme=dark/);

  await page.route('**/oembed?*', (route) => route.abort());
  await page.getByLabel('Theme').selectOption('light');
  expect(await pressCopy(page, 'iframe')).toMatch(/^Not copied: The server did not answer/);
  expect(await pressCopy(page, 'snippet')).toBe('Copied');
  await page.unrouteAll();
  expect(await pressCopy(page, 'iframe')).toBe('Copied');
  expect(await clipboardOf(page)).toContain('theme=light');
});

test('a picture that does not load brings a warning, and one that does ends it', async () => {
  const page = await openBuilder();
  await page.getByLabel('Address of a picture').fill(stage.host('<p>A page about cats</p>'));
  await audit(page, 'This picture did not load');
  await page
    .getByLabel('Address of a picture')
    .fill(stage.host(PICTURE, { 'Content-Type': 'image/svg+xml' }));
  await eventually(() => page.locator('#image-fault').textContent()).toBe('');
});

test('the iframe names its language, and breaks no policy that allows only its frame', async () => {
  const page = await openBuilder({ locale: 'fr-CA' });
  const code = () => page.locator('#iframe').textContent();
  const ownLanguage = page.getByLabel("An iframe cannot see your page's language");
  await eventually(code).toContain('lang=fr');
  await ownLanguage.selectOption('de');
  await eventually(code).toContain('lang=de');
  expect(await page.locator('#snippet').textContent()).not.toContain('lang');
  await page.locator('#lang').selectOption('es');
  await eventually(code).toContain('lang=es');
  expect(await ownLanguage.isVisible()).toBe(false);

  const iframe = await code();
  await page.getByLabel('Add an optional script').check();
  expect(await code()).toBe(`${iframe}\n<script src="${stage.server.url}/resize.js" async></script>`);

  const violations = [];
  page.on('console', (message) => /Content Security/.test(message.text()) && violations.push(message.text()));
  const policy = `default-src 'none'; frame-src ${stage.server.url}`;
  await page.goto(stage.host(iframe, { 'Content-Security-Policy': policy }));
  await see(page.frameLocator('iframe'), 'Puzle del día');
  expect(violations).toEqual([]);
});

test('an owner on a new device signs in, and Manage puts their league into the code', async () => {
  const { client, recoveryCode } = await stage.server.solver('Ada');
  const { id } = await client.createLeague('Chess club');
  const page = await openBuilder();
  const maker = page.locator('#leagues');
  await page.getByText('Create or manage a league').click();
  await click(maker, 'Use your recovery code');
  await maker.getByLabel('Recovery code').fill(recoveryCode);
  await screenshot(page, 'builder-sign-in');
  await click(maker, 'Sign in');
  await click(maker, 'Manage');
  for (const code of ['#snippet', '#iframe', '#link'])
    await eventually(() => page.locator(code).textContent()).toContain(id);
  expect(await button(maker, 'Sign in').count()).toBe(0);
  await maker.getByLabel('League name').fill('Go club');
  await page.keyboard.press('Enter');
  await eventually(() => page.locator('#iframe').textContent()).toContain('title="Go club');
  await audit(page, 'You are signed in as Ada');
  await screenshot(page, 'builder-owner');
});

test("with an edition, a league's link and its export are that edition's", async () => {
  const courier = await publisher(stage.server);
  const page = await openBuilder();
  await page.locator('#edition').fill('courier');
  await see(page, '<slideboard-daily edition="courier">');
  const maker = page.locator('#leagues');
  await page.getByText('Create or manage a league').click();
  await maker.getByLabel('Name of a new league').fill('Desk');
  await click(maker, 'Create');
  await click(maker, 'Manage');
  const [{ id: league }] = await stage.server.rows('select id from leagues');
  const reader = stage.server.client(await courier.token('1', 'Ada'));
  const { id } = await reader.getDailyPuzzle({ edition: 'courier' });
  await reader.submitScore(id, { moves: await courier.solution(), league });
  await click(maker, 'Copy its link');
  await eventually(() => clipboardOf(page)).toBe(`${stage.server.url}/play?edition=courier&league=${league}`);
  await maker.getByText('Export results').click();
  await click(maker, 'Download CSV');
  await see(maker, 'is ready, with 1 player.');
});

test('an edition in the address stays in every code, and one that does not exist is not copied', async () => {
  const page = await stage.open('/builder?edition=mini', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await see(page, '<slideboard-daily edition="mini">');
  await see(page, '/embed?edition=mini"');
  expect(await page.locator('#link').textContent()).toBe(`${stage.server.url}/play?edition=mini`);
  await screenshot(page, 'builder-edition', [1100]);
  await page.getByLabel("Edition's id or link").fill('https://example.com/play?edition=nope');
  expect(await pressCopy(page, 'snippet')).toBe('Not copied: No edition has this id.');
});
