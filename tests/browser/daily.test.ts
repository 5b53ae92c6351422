import { expect, test } from 'vitest';
import { fromLetters } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { formatTime } from '../../shared/engine/time.ts';
import {
  button,
  click,
  eventually,
  giveUp,
  moveCount,
  openMenu,
  PHONE,
  press,
  rowsOf,
  screenshot,
  see,
  start,
  tilesOn,
  useStage,
} from './stage.ts';

const stage = useStage();

/** Stores a board of our choice as today's normal puzzle. */
async function deal(tiles) {
  await stage.server.solution();
  await stage.server.rows(`update puzzles set tiles = ? where difficulty = 'normal'`, JSON.stringify(tiles));
  await stage.server.travel('2026-12-25T12:00:00Z');
}

test('a visitor to another site solves by keyboard and by touch, and is still ranked after a restart', async () => {
  const { server } = stage;
  const page = await stage.visit(undefined, PHONE);
  await page.evaluate(() => {
    window.heard = [];
    document.addEventListener('slideboard-solve', (event) => window.heard.push(event.detail));
  });
  await see(page, 'Your game is ready');
  expect(await button(page, '1').count()).toBe(0);
  await screenshot(page, 'daily-ready');
  await start(page);
  const solution = await server.solution();
  await press(page, solution.slice(0, 40));
  await screenshot(page, 'daily-playing');
  await press(page, solution.slice(40));
  await see(page, 'Rank 1 of 1');
  expect(await page.evaluate(() => window.heard)).toMatchObject([
    { puzzleId: '2026-12-25-normal', moves: solution, moveCount: 60 },
  ]);

  await click(page, 'Easy');
  await button(page, 'Start').tap();
  const puzzle = Puzzle.from(await server.client().getDailyPuzzle({ difficulty: 'easy' }));
  for (const move of fromLetters(await server.solution('easy'))) {
    await button(page, String(puzzle.tileFor(move))).tap();
    puzzle.move(move);
  }
  await see(page, 'Rank 1 of 1');
  const [{ name }] = await server.rows('select name from players');

  await server.restart();
  await page.reload();
  await click(page, 'Rankings');
  await eventually(() => rowsOf(page, 'tr.me')).toEqual([['1', `${name} You`, '30']]);
  await click(page, 'All time');
  await eventually(() => rowsOf(page, 'tr.me')).toEqual([['1', `${name} You`, '200']]);
});

test('a tap slides every tile up to the blank, any other tap does nothing, and a swipe pushes a tile', async () => {
  await deal([2, 3, 1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0]);
  const page = await stage.visit(undefined, { ...PHONE, reducedMotion: 'no-preference' });
  await start(page);
  await button(page, '6').tap();
  expect(await moveCount(page)).toBe(0);
  await button(page, '13').tap();
  await button(page, '5').tap();
  expect(await moveCount(page)).toBe(5);
  expect(await tilesOn(page)).toEqual([2, 3, 1, 4, 0, 6, 7, 8, 5, 10, 11, 12, 9, 13, 14, 15]);

  const { x, y } = await button(page, '7').boundingBox();
  const touch = await page.context().newCDPSession(page);
  for (const [type, dx] of [['touchStart', 60], ['touchMove', 30], ['touchMove', 5], ['touchEnd']]) {
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints: dx ? [{ x: x + dx, y: y + 30 }] : [] });
  }
  await eventually(async () => (await tilesOn(page)).slice(4, 8)).toEqual([6, 7, 0, 8]);
  expect(await moveCount(page)).toBe(7);
});

test('an undo counts as a move, giving up freezes the tiles, and a retry starts afresh', async () => {
  const page = await stage.visit();
  await start(page);
  const scramble = await tilesOn(page);
  const solution = await stage.server.solution();
  await press(page, solution.slice(0, 2));
  await click(page, 'Undo');
  await page.keyboard.press('z');
  expect([await tilesOn(page), await moveCount(page)]).toEqual([scramble, 4]);
  await eventually(() => page.getByRole('timer').first().textContent()).toMatch(/^0:0[1-9]\.\d$/);

  await giveUp(page);
  await press(page, solution[0]);
  expect(await moveCount(page)).toBe(4);
  await see(page, 'You gave up');
  await screenshot(page, 'daily-gave-up');
  await click(page, 'Try again');
  await start(page);
  await press(page, solution);
  await see(page, 'Rank 1 of 1');
  expect(await stage.server.rows('select move_count from scores')).toEqual([{ move_count: 60 }]);
});

test('names are shown as typed, and the player stays in view below a full page', async () => {
  const names = ['<img src=x>', '李明', "O'Neil", '👨‍👩‍👧‍👦', 'محمد', 'W'.repeat(24)];
  for (let n = 0; n < 23; n++) await stage.server.solver(names[n], 2 * Math.floor(n / 2));
  const page = await stage.visit(undefined, { viewport: { width: 280, height: 600 } });
  await start(page);
  await press(page, await stage.server.solution('normal', 30));
  await click(page, 'Rank 24 of 24');
  await eventually(async () => (await rowsOf(page)).length).toBe(11);
  expect((await rowsOf(page)).slice(0, 6).map(([rank, name]) => [rank, name])).toEqual(
    names.map((name, at) => [String(1 + at - (at % 2)), name]),
  );
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(280);
  await openMenu(page, 'Statistics');
  await see(page, 'How many moves the players took');
  expect(await page.getByText('Better than').count()).toBe(0);
  await screenshot(page, 'daily-solved');
  await click(page, 'Rankings');

  await click(page, 'Next');
  await click(page, 'Next');
  await eventually(async () => (await rowsOf(page)).map(([rank]) => rank)).toEqual(['21', '21', '23', '24']);
});

test("the clock and the result show one time when the server's differs only by a request's journey", async () => {
  const page = await stage.visit();
  const solution = await stage.server.solution();
  await start(page);
  await press(page, solution.slice(0, -1));
  // Slow enough to be timed, and then the server's clock is put a little behind the page's.
  await page.waitForTimeout(4000);
  const [{ started_at: startedAt }] = await stage.server.rows('select started_at from starts');
  await page.route('**/scores', async (route) => {
    const [minutes, seconds] = (await page.locator('.meter dd').nth(1).textContent()).split(':');
    await stage.server.travel(new Date(startedAt + minutes * 60_000 + seconds * 1000 - 1500).toISOString());
    await route.continue();
  });
  await press(page, solution.at(-1));
  await see(page, 'Rank 1 of 1');
  const [{ time_ms: timeMs }] = await stage.server.rows('select time_ms from scores');
  const shown = await Promise.all(
    ['.meter dd', '.result dd'].map((cells) => page.locator(cells).nth(1).textContent()),
  );
  expect(shown).toEqual([formatTime(timeMs), formatTime(timeMs)]);
});

test('a player renames themselves, signs in elsewhere with their code, and deletes their data', async () => {
  const first = await stage.visit();
  await start(first);
  await press(first, await stage.server.solution());
  await see(first, 'Rank 1 of 1');
  await openMenu(first, 'Keep your streak');
  await click(first, 'Show my code');
  const code = await first.locator('code').textContent();
  await click(first, 'Back');
  await first.getByLabel('Your name').fill('   ');
  await click(first, 'Save');
  await see(first, 'empty or invisible');
  await first.getByLabel('Your name').fill('Wanda');
  await first.keyboard.press('Enter');
  await see(first, 'Name saved');
  await click(first, 'Rankings');
  await eventually(async () => (await rowsOf(first, 'tr.me'))[0]?.[1]).toBe('Wanda You');

  const second = await stage.open('/play');
  await click(second, 'Played before?');
  await second.getByLabel('Recovery code').fill(` ${code.toLowerCase().replaceAll('-', ' ')} `);
  await click(second, 'Sign in');
  await see(second, 'Your best today');
  await click(second, 'Your player');
  await eventually(() => second.getByLabel('Your name').inputValue()).toBe('Wanda');
  await screenshot(second, 'daily-account');
  expect(await stage.server.rows('select count(*) as n from sessions')).toEqual([{ n: 2 }]);

  await openMenu(second, 'Your data');
  await click(second, 'Delete my data');
  await click(second, 'Delete for good');
  await see(second, 'Your data is deleted');
  expect(await stage.server.rows('select id from players union select player_id from scores')).toEqual([]);
  expect(await second.evaluate(() => localStorage.length)).toBe(0);

  await click(first, 'Back');
  await click(first, 'Easy');
  await start(first);
  await see(first, 'This device was signed out');
});

test('the home page has the game and the two lines to copy', async () => {
  const page = await stage.open('/', { permissions: ['clipboard-read', 'clipboard-write'] });
  await see(page, 'Your game is ready');
  await screenshot(page, 'home');
  await click(page, 'Copy the two lines');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    `<script type="module" src="${stage.server.url}/widget.js"></script>\n<slideboard-daily></slideboard-daily>`,
  );
});
