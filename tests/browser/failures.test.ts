import { expect, test } from 'vitest';
import { button, click, eventually, press, screenshot, see, start, useStage } from './stage.ts';

const stage = useStage();
const RANKING = '<slideboard-ranking></slideboard-ranking>';
const headers = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': '*' };
const tooMany = (seconds) => ({
  status: 429,
  headers: { ...headers, 'Retry-After': String(seconds) },
  json: { status: 429, code: 'rate_limited', detail: 'Too many requests.' },
});

/** A page with a clock that can be wound on, whose requests for `address` get `answer`. */
async function troubled(address, answer, body?) {
  const page = await stage.tab();
  await page.clock.install();
  await page.route(address, answer);
  await page.goto(stage.hostPage(body));
  return page;
}

test('with the API down, or a proxy answering for it, the widget says so and Retry recovers', async () => {
  let answer = (route) => route.abort();
  const page = await troubled('**/api/**', (route) => answer(route));
  await see(page, 'The server cannot be reached');
  await screenshot(page, 'daily-down');
  answer = (route) => route.fulfill({ headers, json: {} });
  await Promise.all([page.waitForResponse(/today/), click(page, 'Retry')]);
  await button(page, 'Retry').waitFor();
  answer = (route) => route.continue();
  await click(page, 'Retry');
  await see(page, 'Your game is ready');
});

test('a slow API is called slow, and its answer is still taken when it comes', async () => {
  const held = [];
  const page = await troubled('**/today*', (route) => held.push(route));
  await see(page, 'Loading');
  await page.clock.fastForward(4000);
  await see(page, 'The server is slow to answer');
  await button(page, 'Retry').waitFor();
  await held[0].continue();
  await see(page, 'Your game is ready');
});

test('Retry waits for Retry-After, even if the page moves the widget meanwhile', async () => {
  let asked = 0;
  const page = await troubled('**/today*', (route) =>
    asked++ ? route.continue() : route.fulfill(tooMany(90)),
  );
  await see(page, 'The server is busy');
  expect(await page.getByRole('timer').textContent()).toMatch(/^1:(30|2\d)$/);
  await screenshot(page, 'daily-busy');
  await page.locator('slideboard-daily').evaluate((daily) => document.body.append(daily));
  await page.clock.fastForward(60_000);
  await button(page, 'Retry').click({ force: true });
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await page.clock.fastForward(31_000);
  await button(page, 'Retry').and(page.locator(':not([aria-disabled])')).waitFor();
  expect(asked).toBe(1);
  await click(page, 'Retry');
  await see(page, 'Your game is ready');
});

test('a solve that is told to wait is sent by itself after Retry-After, and no sooner', async () => {
  let asked = 0;
  const page = await troubled('**/scores', (route) =>
    asked++ ? route.continue() : route.fulfill(tooMany(90)),
  );
  await start(page);
  await press(page, await stage.server.solution());
  await see(page, 'Your solve is waiting');
  await see(page, 'Not sent yet');
  await page.clock.fastForward(60_000);
  await button(page, 'Send now').click({ force: true });
  await page.evaluate(() => dispatchEvent(new Event('online')));
  // A solve that was sent too soon would be counted by the time that this is answered.
  await page.evaluate(() => fetch(location.href).then(({ ok }) => ok));
  expect(asked).toBe(1);
  await page.clock.fastForward(31_000);
  await see(page, 'Rank 1 of 1');
});

test('when any one file that is loaded on demand is gone, the element says so and Retry recovers', async () => {
  const page = await stage.visit('');
  const gone = new Set();
  await page.route('**/*.js*', (route) => {
    const { pathname } = new URL(route.request().url());
    if (gone.has(pathname)) return route.continue();
    gone.add(pathname);
    return route.fulfill({ status: 404, headers });
  });
  for (const [name, sign] of [
    ['ranking', 'Nobody is ranked yet'],
    ['practice', 'Moves'],
    ['daily', 'Nobody is ranked yet'],
  ]) {
    await page
      .locator('main')
      .evaluate((main, tag) => main.replaceChildren(document.createElement(tag)), `slideboard-${name}`);
    if (name === 'daily') await click(page, 'Rankings');
    await see(page, 'This part did not load. Retry, or reload the page.');
    await click(page, 'Retry');
    await see(page, sign);
  }
  // A chunk shared between parts could not be fetched again under a new address.
  expect([...gone]).toEqual(['/widget/ranking.js', '/widget/practice.js', '/widget/panels.js']);
});

test('an answer of the wrong shape is a failure with a Retry, and is not thrown into the page', async () => {
  const page = await troubled('**/rankings/**', (route) => route.fulfill({ headers, json: {} }), RANKING);
  await see(page, 'Something went wrong');
  await eventually(() => stage.errors.splice(0)).toEqual([expect.stringMatching(/^Slideboard: TypeError/)]);
  await page.unrouteAll();
  await click(page, 'Retry');
  await see(page, 'Nobody is ranked yet');
});
