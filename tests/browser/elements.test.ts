import { expect, test } from 'vitest';
import {
  button,
  click,
  eventually,
  press,
  REPLAY,
  rowsOf,
  screenshot,
  see,
  shareUnnamed,
  start,
  tilesOn,
  useStage,
} from './stage.ts';

const stage = useStage();
const names = async (page) => (await rowsOf(page)).map((row) => row[1]);

/** Puts other elements in the place of the page's. */
const show = (page, markup) =>
  page.locator('main').evaluate((main, html) => main.setHTMLUnsafe(html), markup);

async function crowd(size) {
  const players = [];
  for (let n = 0; n < size; n++) players.push(await stage.server.solver(`Player ${n + 1}`, 2 * n));
  return players;
}

test('a ranking alone turns its pages, follows its attributes, and names one that is wrong', async () => {
  await crowd(7);
  const page = await stage.visit('<slideboard-ranking limit="3"></slideboard-ranking>');
  await eventually(() => names(page)).toEqual(['Player 1', 'Player 2', 'Player 3']);
  await screenshot(page, 'ranking');
  await click(page, 'Next');
  await click(page, 'Next');
  await eventually(() => rowsOf(page)).toEqual([['7', 'Player 7', '72']]);
  expect(await button(page, 'Next').isDisabled()).toBe(true);
  await click(page, 'Previous');
  await eventually(() => names(page)).toEqual(['Player 4', 'Player 5', 'Player 6']);
  await page
    .locator('slideboard-ranking')
    .evaluate((ranking) => ranking.setAttribute('period', ' All-Time '));
  await eventually(async () => (await rowsOf(page))[0]).toEqual(['1', 'Player 1', '100']);

  for (const [attributes, words] of [
    ['limit="-4"', 'Player 7'],
    ['period="yearly"', 'period="yearly" is not one of: daily, weekly, monthly, all-time, rating.'],
    ['limit="many" date=""', 'Player 7'],
    ['difficulty="brutal"', 'is not one of: easy, normal, hard.'],
    ['limit="5000"', 'Player 7'],
    ['date="banana"', /date/],
    ['date="2031-01-01"', 'it has not come yet'],
    ['api="http://"', 'The server cannot be reached'],
    ['period="weekly" league="nowhere"', 'That could not be found'],
  ]) {
    await show(page, `<slideboard-ranking ${attributes}></slideboard-ranking>`);
    await see(page, words);
    expect(await page.getByText('1970').count()).toBe(0);
  }
});

test('a row opens the player’s own replay at once, and the others’ once the puzzle is closed', async () => {
  const { server } = stage;
  const [{ id }] = await crowd(1);
  const { tiles } = await server.client().getDailyPuzzle();
  const page = await stage.tab();
  // Routing turns off the HTTP cache, which goes by the real clock.
  await page.route('**/api/**', (route) => route.continue());
  await page.goto(stage.hostPage());
  await start(page);
  await press(page, await server.solution('normal', 4));
  await click(page, 'Rankings');
  await eventually(() => names(page)).toHaveLength(2);
  expect(await button(page, /^Watch/).count()).toBe(1);
  await click(page.locator('tr.me'), /^Watch/);
  await see(page, 'Move 0 of 64');
  await click(page, 'Close');
  await eventually(() => names(page)).toHaveLength(2);
  const theirs = `<slideboard-replay puzzle="2026-12-25-normal" player="${id}"></slideboard-replay>`;
  await show(page, theirs);
  await see(page, 'Moves are private until the puzzle closes');

  await server.travel('2026-12-26T01:00:01Z');
  await show(page, '<slideboard-ranking date="2026-12-25"></slideboard-ranking>');
  await button(page, 'Watch the solve by Player 1').waitFor();
  await screenshot(page, 'ranking-closed');
  await click(page, 'Watch the solve by Player 1');
  await see(page, 'Move 0 of 60');
  await show(page, theirs);
  await see(page, 'Move 0 of 60');
  expect(await tilesOn(page)).toEqual(tiles);
  await click(page, 'Step forward');
  await see(page, 'Move 1 of 60');
  await page.getByRole('slider').fill('58');
  await click(page, 'Play');
  await see(page, 'Move 60 of 60');
  expect((await tilesOn(page)).join()).toBe('1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,0');
});

test('a result is shared by the share sheet, else by the clipboard, else shown to be copied', async () => {
  const page = await stage.visit(undefined, { permissions: ['clipboard-read', 'clipboard-write'] });
  await start(page);
  await press(page, await stage.server.solution('normal', 20));
  await see(page, 'Rank 1 of 1');
  await page.evaluate(() => {
    navigator.share = async ({ text }) => Object.assign(window, { shared: text });
  });
  await shareUnnamed(page);
  const text = await page.evaluate(() => window.shared);
  expect(text.split('\n')).toEqual([
    'Slideboard 2026-12-25 · Normal',
    expect.stringMatching(/^80 moves · Par: 60 · Time: 0:\d\d\.\d$/),
    expect.stringMatching(/^(🟨)+ Row 1: \d+$/),
    expect.stringMatching(/^(🟩)+ Row 2: \d+$/),
    expect.stringMatching(/^(🟦)+ Last two rows: \d+$/),
    'First solve',
    expect.stringContaining(`${page.url()}?slideboard=`),
  ]);

  await page.evaluate(() => Object.assign(navigator, { share: undefined }));
  await click(page, 'Share');
  await see(page, 'Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(text);

  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException('', 'NotAllowedError'));
    document.execCommand = () => false;
    document.querySelector('slideboard-daily').setAttribute('share-url', 'https://example.com/puzzle');
  });
  await click(page, 'Share');
  await see(page, 'The browser would not copy');
  expect(await page.getByRole('textbox', { name: 'Share' }).inputValue()).toBe(
    text.replace(page.url(), 'https://example.com/puzzle'),
  );
  await screenshot(page, 'share-stuck');
});

test('a site sets the theme, the colours, the parts and the words', async () => {
  const page = await stage.visit(
    `<slideboard-daily strings='{"start": "<b>Go</b>", "rankOf": "No. {rank}"}'></slideboard-daily>`,
    { colorScheme: 'dark' },
  );
  const set = (name, value) =>
    page.locator('slideboard-daily').evaluate((daily, pair) => daily.setAttribute(...pair), [name, value]);
  const style = (selector, name) =>
    page
      .locator(selector)
      .first()
      .evaluate((element, key) => getComputedStyle(element)[key], name);
  const paper = () => style('.frame', 'backgroundColor');
  const dark = await paper();
  await set('theme', 'Light');
  const light = await paper();
  expect([light, dark]).toEqual(['rgb(255, 254, 251)', 'rgb(25, 26, 29)']);
  await page.emulateMedia({ colorScheme: 'light' });
  await set('theme', 'dark');
  expect(await paper()).toBe(dark);
  await set('theme', 'auto');
  expect(await paper()).toBe(light);

  await page.addStyleTag({
    content: `main { --slideboard-accent: rgb(0, 80, 0); --slideboard-tile-home: rgb(1, 2, 3); --slideboard-width: 500px }
      slideboard-daily::part(tile) { border-radius: 50% }`,
  });
  expect(await style('.primary', 'backgroundColor')).toBe('rgb(0, 80, 0)');
  expect([await style('.home', 'backgroundColor'), await style('.tile', 'borderRadius')]).toEqual([
    'rgb(1, 2, 3)',
    '50%',
  ]);
  expect(await style('.frame', 'width')).toBe('500px');

  await click(page, '<b>Go</b>');
  await press(page, await stage.server.solution());
  await see(page, 'No. 1');
  await set('strings', '{"share": "Tell a friend"}');
  await button(page, 'Tell a friend').waitFor();
  await set('strings', '{broken');
  await see(page, 'Rank 1 of 1');
});

test.each([320, 1100])(
  'at %i px no element changes its height as it loads, and none is fetched until it is used',
  async (width) => {
    const [{ client }] = await crowd(11);
    const league = (await client.createLeague('Club')).id;
    const page = await stage.visit('', { viewport: { width, height: 800 } });
    const fetched = () =>
      page.evaluate(() =>
        performance
          .getEntriesByType('resource')
          .flatMap(({ name }) => /\/widget\/(\w+)/.exec(name)?.[1] ?? []),
      );
    const parts = new Set();
    for (const [markup, sign, part] of [
      ['<slideboard-daily></slideboard-daily>', 'Your game is ready'],
      ['<slideboard-ranking></slideboard-ranking>', 'Player 10', 'ranking'],
      ['<slideboard-ranking period="weekly" limit="5"></slideboard-ranking>', 'Player 5'],
      [`<slideboard-ranking league="${league}"></slideboard-ranking>`, 'Nobody is ranked'],
      [REPLAY, 'Move 0 of', 'replay'],
      ['<slideboard-practice></slideboard-practice>', 'Moves', 'practice'],
    ]) {
      const first = await page.locator('main').evaluate(async (main, html) => {
        main.setHTMLUnsafe(html);
        await main.firstChild.updateComplete;
        return main.offsetHeight;
      }, markup);
      await see(page, sign);
      expect.soft(await page.locator('main').evaluate((main) => main.offsetHeight), markup).toBe(first);
      if (part) parts.add(part);
      expect(await fetched()).toEqual([...parts]);
    }
  },
);
