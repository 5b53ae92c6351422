// The widget with the browser's text enlarged, and printed.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ENGLISH, LANGUAGES } from '../support/languages.ts';
import { overflowsOn } from './overflows.ts';
import { click, eventually, PHONE, press, see, start, useStage } from './stage.ts';

const stage = useStage();
const printsCard = async (page) =>
  /\/Subtype \/Image[^>]*\/Height 630/.test((await page.pdf()).toString('latin1'));

test.each(['en', 'de'])(
  'in %s with text twice as large, labels stay whole and names keep their room',
  async (code) => {
    const words = LANGUAGES[code] ?? ENGLISH;
    await stage.server.solver('Wolfgang Amadeus', 4);
    const page = await stage.tab(PHONE);
    const devtools = await page.context().newCDPSession(page);
    await page.goto(stage.hostPage(`<slideboard-daily lang="${code}"></slideboard-daily>`));
    async function check(name, selector) {
      await page.locator(selector).first().waitFor();
      await devtools.send('Page.setFontSizes', { fontSizes: { standard: 32 } });
      await eventually(() =>
        page.locator('.frame').evaluate((frame) => getComputedStyle(frame).fontSize),
      ).toBe('32px');
      expect.soft(await overflowsOn(page), name).toEqual([]);
    }
    await check('opening', '.card .primary');
    await click(page, words.start);
    await check('playing', '.board.live:focus');
    await press(page, await stage.server.solution());
    await check('result', '.ranks button');
    await click(page, words.rankings);
    await check('rankings', 'tr.me');
    const linesOf = (name) => name.getClientRects().length;
    expect(await page.getByText('Wolfgang Amadeus').evaluate(linesOf)).toBeLessThanOrEqual(2);
  },
);

test("the host's own page still prints, before, during and after a game", async () => {
  const image = stage.host(readFileSync('site/public/card.png'), { 'Content-Type': 'image/png' });
  const page = await stage.visit(`<img src="${image}" width="90"><slideboard-daily></slideboard-daily>`);
  await see(page, 'Your game is ready');
  expect(await printsCard(page)).toBe(true);
  await start(page);
  expect(await printsCard(page)).toBe(true);
  await press(page, await stage.server.solution());
  await see(page, 'Rank 1 of 1');
  expect(await printsCard(page)).toBe(true);
});

test('a picture board prints with its picture, though backgrounds are not printed', async () => {
  const image = stage.host(readFileSync('site/public/card.png'), { 'Content-Type': 'image/png' });
  const page = await stage.visit(`<slideboard-daily image="${image}"></slideboard-daily>`);
  await start(page);
  await page.locator('.tray.picture').waitFor();
  expect(await printsCard(page)).toBe(true);
  await page.addStyleTag({ content: '::part(frame) { print-color-adjust: economy }' });
  expect(await printsCard(page)).toBe(false);
});
