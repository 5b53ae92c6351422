// Practice boards as links, the archive and the rankings page.
import { expect, test } from 'vitest';
import { scramble } from '../../shared/engine/scramble.ts';
import {
  button,
  click,
  eventually,
  expectOnFirstScreen,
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
const [ONE, OTHER] = ['1 2 3/4 5 6/0 7 8', '1 2 3/0 5 6/4 7 8'];
const linkTo = (board) => `${stage.server.url}/practice?${new URLSearchParams({ scramble: board })}`;

async function tilesAt(address) {
  const page = await stage.tab();
  await page.goto(address);
  await start(page);
  return tilesOn(page);
}

test('the address and Copy link hold a dealt board and a typed one, and Enter does not also press Start', async () => {
  const page = await stage.open('/practice', { permissions: ['clipboard-read', 'clipboard-write'] });
  await click(page, 'Hard');
  await start(page);
  expect(await tilesAt(page.url())).toEqual(await tilesOn(page));
  await page.reload();
  await button(page, 'Undo').waitFor();

  await click(page, 'Settings');
  await page.getByLabel('A board or a scramble').fill(ONE);
  await page.keyboard.press('Enter');
  await page.locator('.card button:focus').waitFor();
  await click(page, 'Copy link');
  await see(page, 'Copied.');
  await see(page, 'Your game is ready');
  expect([page.url(), await page.evaluate(() => navigator.clipboard.readText())]).toEqual([
    linkTo(ONE),
    linkTo(ONE),
  ]);
});

test('a seed gives the released board, whatever the visitor chose last', async () => {
  const page = await stage.open('/practice');
  await click(page, 'Hard');
  await click(page, 'Settings');
  await page.getByLabel('Rows').selectOption('6');
  await page.goto(`${stage.server.url}/practice?seed=otter`);
  await start(page);
  expect(await tilesOn(page)).toEqual([...scramble({ seed: 'otter' }).tiles]);
});

test('a linked board sets the game in progress aside, and each board of one’s own keeps its records', async () => {
  const page = await stage.open('/practice');
  await click(page, 'New game');
  await start(page);
  await press(page, 'UDU');
  const [tiles, moves] = [await tilesOn(page), await moveCount(page)];
  for (const [board, solution] of [
    [ONE, 'RR'],
    [OTHER, 'DRR'],
  ]) {
    await page.goto(linkTo(board));
    await start(page);
    await press(page, solution);
    await see(page, 'Congratulations!');
  }
  await page.goto(linkTo(ONE));
  await click(page, 'Settings');
  await eventually(() => page.locator('[part=record] dd').first().textContent()).toBe('2');
  await button(page, /Normal · Moves/).waitFor();

  await page.goto(`${stage.server.url}/practice`);
  await button(page, 'Undo').waitFor();
  expect([await tilesOn(page), await moveCount(page)]).toEqual([tiles, moves]);
});

test('neither a hint that failed to load nor a review afterwards makes a solve an assisted one', async () => {
  const page = await stage.tab();
  await page.route('**/widget/coach.js*', (route) => route.abort());
  await page.goto(linkTo(ONE));
  await start(page);
  await click(page, 'Hint');
  await button(page, 'Retry').waitFor();
  await press(page, 'RR');
  await see(page, 'Your records');
  await page.unroute('**/widget/coach.js*');
  await click(page, 'Review');
  await see(page, 'Every move led toward the goal.');
  await click(page, 'Close');
  await see(page, 'Congratulations!');
  expect(await page.getByText('With help').count()).toBe(0);
});

test('a one-move solution of a large board is known to be the shortest', async () => {
  const page = await stage.tab();
  await page.goto(linkTo('1 2/3 4/5 6/7 8/0 9'));
  await start(page);
  await click(page, 'Show solution');
  await see(page, 'A shortest solution: 1 move.');
});

test('just after midnight the newest day opens, with no help yet, and its tabs give that day’s puzzles', async () => {
  const hard = await stage.server.client().getDailyPuzzle({ difficulty: 'hard' });
  await stage.server.solver('Ada', 0, { difficulty: 'hard' });
  await stage.server.travel('2026-12-26T00:10:00Z');
  const page = await stage.open('/archive');
  await page.getByRole('link', { name: /^Easy/ }).click();
  await see(page, 'Dec 25, 2026 · Easy');
  await click(page, 'Hard');
  await see(page, 'Ada');
  await start(page);
  expect([await tilesOn(page), new URL(page.url()).search, await button(page, 'Hint').count()]).toEqual([
    hard.tiles,
    '?date=2026-12-25&difficulty=hard',
    0,
  ]);
  await giveUp(page);
  await click(page, 'New game');
  await eventually(() => page.url()).toMatch(/^(?!.*date=).*difficulty=hard/);
});

test('/rankings names what it shows, keeps its tab over a reload, and says that a day had no puzzle', async () => {
  const page = await stage.open('/rankings');
  const subtitle = () => page.locator('[part=header] p').textContent();
  await click(page, 'All time');
  await eventually(subtitle).toBe('All time');
  await page.reload();
  await eventually(subtitle).toBe('All time');
  await click(page, 'Day');
  await page.getByLabel('Day, if not today').fill('2026-12-01');
  await see(page, 'There was no puzzle on that day');
  expect(await button(page, 'Retry').count()).toBe(0);
});

test('the address keeps its language, and follows a change of size after a game', async () => {
  const page = await stage.tab();
  await page.goto(`${linkTo(ONE)}&lang=en`);
  await start(page);
  await press(page, 'RR');
  await click(page, 'Settings');
  for (const columns of [5, 6]) {
    await page.getByLabel('Columns').selectOption(`${columns}`);
    await eventually(() => new URL(page.url()).search).toBe(`?size=${columns}x4&lang=en`);
    await page.reload();
    await see(page, `${columns}×4`);
    await click(page, 'Settings');
  }
  await click(page, 'New game');
  await eventually(() => page.url()).toMatch(/size=6x4.*seed=.*&lang=en$/);
  await page.goto(`${stage.server.url}/rankings?lang=en`);
  await click(page, 'All time');
  await eventually(() => page.url()).toMatch(/tab=all-time.*&lang=en$/);
});

test('why a linked board cannot be played stands in its place, on the first screen of a phone', async () => {
  const page = await stage.open(`/practice?scramble=${encodeURIComponent('2 1 3/4 5 6/7 8 0')}`, SMALL_PHONE);
  await see(page, 'cannot be put in order');
  await expectOnFirstScreen(page, 'New game');
  expect(await page.locator('.board').count()).toBe(0);
  await screenshot(page, 'practice-unsolvable');
  await click(page, 'Settings');
  await page.getByLabel('Rows').selectOption('3');
  await page.getByLabel('A board or a scramble').fill('1 2 3 4 5 6 7 8 9 10 10 0');
  await click(page, 'Use it');
  await see(page, 'a 10 too many');
  expect(await page.getByText('cannot be put in order').count()).toBe(0);
});

test.each([
  ['French', { key: 'z', code: 'KeyW' }, { key: 'w', code: 'KeyZ' }],
  ['German', { key: 'z', code: 'KeyY' }, { key: 'w', code: 'KeyW' }],
  ['Russian', { key: 'я', code: 'KeyZ' }, { key: 'ц', code: 'KeyW' }],
  ['Arabic', { key: 'ئ', code: 'KeyZ' }, { key: 'ص', code: 'KeyW' }],
])('on a %s keyboard, Z undoes and W pushes a tile up', async (_, z, w) => {
  const page = await stage.tab();
  await page.goto(linkTo('1 2 3/4 0 6/7 5 8'));
  await start(page);
  await press(page, 'L');
  const type = (key) => page.locator('.board').dispatchEvent('keydown', key);
  await type(z);
  await eventually(() => tilesOn(page)).toEqual([1, 2, 3, 4, 0, 6, 7, 5, 8]);
  await type(w);
  await eventually(() => tilesOn(page)).toEqual([1, 2, 3, 4, 5, 6, 7, 0, 8]);
});
