import { expect, test } from 'vitest';
import { inThisRun, LANGUAGES } from '../support/languages.ts';
import { overflowsOn } from './overflows.ts';
import { button, click, eventually, press, screenshot, see, tilesOn, useStage } from './stage.ts';

const stage = useStage();
const { ar, de, ja } = LANGUAGES;
const NARROW = { viewport: { width: 280, height: 740 } };
const CODES = Object.keys(LANGUAGES);
const NEARLY_SOLVED = 'scramble="1 2 3/4 5 6/0 7 8"';

async function start(page, words) {
  await click(page, words.start);
  await page.locator('.board.live:focus').waitFor();
}

test.each([
  ['pt-BR', 'pt'],
  ['zh-Hans', 'zh'],
  ['DE', 'de'],
  ['en-GB', undefined],
  ['arn', undefined],
])('inside lang="%s", the only language fetched is %s', async (tag, code) => {
  const page = await stage.tab();
  const paths = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  await page.goto(stage.hostPage(`<div lang="${tag}"><slideboard-daily></slideboard-daily></div>`));
  await see(page, LANGUAGES[code]?.ready ?? 'Your game is ready');
  expect(CODES.filter((one) => paths.includes(`/widget/${one}.js`))).toEqual(code ? [code] : []);
  expect(await page.locator('.frame').getAttribute('lang')).toBe(code ?? 'en');
});

test('a change of lang takes effect, and the game goes on', async () => {
  const page = await stage.visit(`<slideboard-practice lang="de" ${NEARLY_SOLVED}></slideboard-practice>`);
  const practice = page.locator('slideboard-practice');
  await start(page, de);
  await press(page, 'R');
  await practice.evaluate((element) => element.setAttribute('lang', 'ja'));
  await button(page, ja.giveUp).waitFor();
  await practice.evaluate((element) => element.removeAttribute('lang'));
  await button(page, 'Give up').waitFor();
  expect(await tilesOn(page)).toEqual([1, 2, 3, 4, 5, 6, 7, 0, 8]);
});

test('Arabic text runs right to left, while the board and the arrow keys do not', async () => {
  const page = await stage.visit(
    `<div lang="ar" dir="rtl"><slideboard-practice ${NEARLY_SOLVED}></slideboard-practice></div>`,
  );
  const leftOf = async (name) => (await button(page, name).boundingBox()).x;
  await start(page, ar);
  expect(await leftOf(ar.easy)).toBeGreaterThan(await leftOf(ar.hard));
  expect(await leftOf('1')).toBeLessThan(await leftOf('2'));
  expect(await leftOf('7')).toBe(await leftOf('2'));
  await page.keyboard.press('ArrowLeft');
  await eventually(() => leftOf('7')).toBe(await leftOf('1'));
  expect(await page.locator('[aria-live]').textContent()).toContain(ar.LEFT.replace('{tile}', '7'));
});

test('when its language file is missing, the widget plays in English, left to right', async () => {
  const page = await stage.tab();
  await page.route('**/widget/ar.js*', (route) => route.fulfill({ status: 404 }));
  await page.goto(stage.hostPage('<slideboard-daily lang="ar"></slideboard-daily>'));
  await start(page, { start: 'Start' });
  expect(await page.locator('.frame').evaluate(({ lang, dir }) => [lang, dir])).toEqual(['en', 'ltr']);
});

test.each(inThisRun(CODES))('in %s, nothing overflows at 280 px', async (code) => {
  const words = LANGUAGES[code];
  const page = await stage.tab(NARROW);
  const open = (tag, attributes = '') =>
    page.goto(
      stage.hostPage(`<style>body { margin: 0 }</style><${tag} lang="${code}" ${attributes}></${tag}>`),
    );
  const check = async (screen, text) => {
    await see(page, text);
    expect.soft(await overflowsOn(page), screen).toEqual([]);
    await screenshot(page, `${code}-${screen}`);
  };

  const shortest = await stage.shortest();
  await open('slideboard-daily');
  await check('ready', words.ready);
  await start(page, words);
  await press(page, shortest);
  await check('solved', words.perfect);
  await click(page, words.statistics);
  await check('statistics', words.longestStreak);
  await click(page, words.rankings);
  await check('rankings', words.you);

  await open('slideboard-practice', NEARLY_SOLVED);
  await start(page, words);
  await check('practice', words.giveUp);
  await press(page, 'RR');
  await click(page, words.settings);
  await check('practice-solved', words.pastDaily);
});
