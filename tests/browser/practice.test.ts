import { expect, test } from 'vitest';
import { isSolvable } from '../../shared/engine/distance.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import {
  button,
  click,
  eventually,
  giveUp,
  moveCount,
  press,
  SMALL_PHONE,
  screenshot,
  see,
  start,
  tilesOn,
  useStage,
} from './stage.ts';

const stage = useStage();
const practice = (attributes = '') =>
  stage.visit(`<slideboard-practice ${attributes}></slideboard-practice>`);

test('with no server, a player slides freely, then plays any size, and a reload resumes it', async () => {
  const page = await stage.tab();
  const calls = [];
  await page.route('**/api/**', (route) => route.abort(calls.push(route.request().url()) && 'failed'));
  await page.goto(stage.hostPage('<slideboard-practice></slideboard-practice>'));
  await button(page, '13').click();
  expect([(await tilesOn(page)).slice(12), await moveCount(page)]).toEqual([[0, 13, 14, 15], 0]);

  await click(page, 'Settings');
  await page.getByLabel('Columns').selectOption('10');
  await page.getByLabel('Rows').selectOption('7');
  await page.getByLabel('Start at once').check();
  await click(page, 'Random');
  await click(page, 'New game');
  await button(page, 'Give up').waitFor();
  const tiles = await tilesOn(page);
  expect([tiles.length, isSolvable({ width: 10, height: 7, tiles })]).toEqual([70, true]);
  await screenshot(page, 'practice-large');
  await page.reload();
  await button(page, 'Give up').waitFor();
  expect([await tilesOn(page), calls]).toEqual([tiles, []]);
});

test('a visitor who has no player keeps the moves that they make after a reload', async () => {
  const page = await practice('seed="kept" difficulty="easy"');
  await start(page);
  for (const count of [1, 2, 3]) {
    const gap = (await tilesOn(page)).indexOf(0);
    await page.locator('.board.live').focus();
    await press(page, gap < 4 ? 'D' : 'U');
    await page.reload();
    await eventually(() => moveCount(page)).toBe(count);
  }
});

test('on a phone, Settings brings its first fields into view', async () => {
  const page = await stage.open('/practice', SMALL_PHONE);
  await click(page, 'Settings');
  const bottom = () => page.getByLabel('Columns').evaluate((field) => field.getBoundingClientRect().bottom);
  await eventually(bottom).toBeLessThanOrEqual(SMALL_PHONE.viewport.height);
});

test('it keeps a personal best and the average of the last five', async () => {
  const page = await practice('scramble="1 2 3/4 5 6/0 7 8"');
  for (const extra of [9, 4, 3, 2, 1, 0]) {
    if (extra !== 9) await click(page, 'Try again');
    await start(page);
    await press(page, `${'UD'.repeat(extra)}RR`);
  }
  await see(page, 'A new personal best');
  expect(await page.locator('.record dd').allTextContents()).toMatchObject({ 0: '2', 2: '6' });
  await screenshot(page, 'practice-solved');
});

test('a pasted scramble is a board or moves in either notation, and a wrong one says why', async () => {
  const page = await practice('size="3x2"');
  await click(page, 'Settings');
  const paste = async (text) => {
    await page.getByLabel('A board or a scramble').fill(text);
    await click(page, 'Use it');
  };
  for (const [text, cause] of [
    ['2 1/3 0', 'cannot be put in order'],
    ['1 2/3 0', 'solved already'],
    ['1 2/2 0', 'a 2 too many'],
    ['LLL', 'Move 3 is illegal'],
  ]) {
    await paste(text);
    await see(page, cause);
  }
  for (const text of ['1,2,3/_,4,5', 'left left', 'R2']) {
    await paste(text);
    await start(page);
    expect(await tilesOn(page)).toEqual([1, 2, 3, 0, 4, 5]);
    await giveUp(page);
  }
});

test('pasted lines stay rows, and those of unequal length are refused whatever the chosen size', async () => {
  const page = await stage.open('/practice?size=3', { permissions: ['clipboard-read', 'clipboard-write'] });
  await click(page, 'Settings');
  const paste = async (text) => {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.getByLabel('A board or a scramble').clear();
    await page.keyboard.press('ControlOrMeta+V');
    await click(page, 'Use it');
  };
  await paste('1 2 3 4\n5 6 7\n0 8');
  await see(page, 'Row 2 has 3 cells, and row 1 has 4.');
  await screenshot(page, 'practice-paste');
  await paste('1 2 3 4 5\n6 7 0 8');
  await see(page, 'Row 2 has 4 cells, and row 1 has 5.');
  await paste('1 2 3 4\n5 6 0 7');
  await start(page);
  expect(new URL(page.url()).searchParams.get('scramble')).toBe('1 2 3 4/5 6 0 7');
});

const SHORT = 'scramble="1 2 3/4 5 6/0 7 8"';

async function expectNoRecord(page) {
  await press(page, 'RR');
  await see(page, 'With help, so it sets no record.');
  expect(await page.locator('.record').count()).toBe(0);
}

test.each([
  ['Hint', '.hint :text("Hint:")'],
  ['Teach me', 'slideboard-guide-view p'],
  ['Show solution', ':text("A shortest solution")'],
])('after %s, a board sets no record, after a reload either', async (label, help) => {
  const page = await practice(SHORT);
  await start(page);
  await click(page, label);
  await page.locator(help).first().waitFor();
  if (label === 'Show solution') await click(page, 'Close');
  await expectNoRecord(page);
  await page.reload();
  await start(page);
  await expectNoRecord(page);
});

test('a hint in one tab keeps the board from a record in another, and leaves other boards alone', async () => {
  const page = await practice(SHORT);
  await start(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await click(other, 'Hint');
  await see(other, 'Hint:');
  await page.locator('.board').focus();
  await expectNoRecord(page);

  await page.goto(stage.hostPage('<slideboard-practice scramble="1 2/0 3"></slideboard-practice>'));
  await start(page);
  await press(page, 'R');
  await see(page, 'Your records');
});

test('a hint that an earlier release noted in its saved game still counts', async () => {
  const page = await practice(SHORT);
  await start(page);
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.endsWith('practice:games'));
    localStorage[key.slice(0, -1)] = JSON.stringify({ ...JSON.parse(localStorage[key])[0], assisted: true });
    localStorage.removeItem(key);
  });
  await page.reload();
  await page.locator('.board.live').focus();
  await expectNoRecord(page);
});

test("a seed gives the API's board, and a past daily can be played once it is closed", async () => {
  const page = await practice('seed="hello" size="5" difficulty="HARD" autostart');
  await button(page, 'Give up').waitFor();
  expect(await tilesOn(page)).toEqual(scramble({ seed: 'hello', width: 5, difficulty: 'hard' }).tiles);

  const { tiles } = await stage.server.client().getDailyPuzzle({ difficulty: 'hard' });
  const setDate = (date) =>
    page.locator('slideboard-practice').evaluate((element, day) => element.setAttribute('date', day), date);
  await setDate('2026-12-20');
  await see(page, 'There was no puzzle on that day');
  await stage.server.travel('2026-12-26T02:00:00Z');
  await setDate('2026-12-26');
  await see(page, 'still open');
  await setDate('2026-12-25');
  await see(page, 'Dec 25, 2026 · Hard');
  await eventually(() => tilesOn(page)).toEqual(tiles);
});
