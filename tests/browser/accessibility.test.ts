import { expect, test } from 'vitest';
import { audit } from './audit.ts';
import {
  button,
  click,
  eventually,
  giveUp,
  moveCount,
  openMenu,
  PHONE,
  PICTURE,
  press,
  REPLAY,
  screenshot,
  see,
  start,
  tilesOn,
  useStage,
} from './stage.ts';

const stage = useStage();
const spoken = async (page) => (await page.locator('[aria-live]').textContent()).trim();
const focused = (page) => page.locator(':focus').last();

test('axe-core finds nothing in any state of the daily widget', async () => {
  const { server } = stage;
  const league = (await (await server.solver('Ada', 2)).client.createLeague('Club')).id;
  const page = await stage.tab();
  const held = [];
  await page.route('**/today*', (route) => held.push(route), { times: 1 });
  await page.goto(stage.hostPage(`<slideboard-daily league="${league}"></slideboard-daily>`));
  await audit(page, /Loading|slow/);
  await held[0].abort();
  await audit(page, 'cannot be reached');
  await click(page, 'Retry');
  await click(page, 'Played before?');
  await page.getByText('No window, or nothing happens?').click();
  await click(page, 'Sign in');
  await page.getByRole('alert').waitFor();
  await audit(page, 'That is no working code');
  await click(page, 'Back');
  await audit(page, 'Your game is ready');
  await start(page);
  await audit(page, 'Give up');
  await giveUp(page);
  await audit(page, 'You gave up');
  await click(page, 'Rankings');
  await audit(page, 'Nobody is ranked yet');
  await click(page, 'Back');
  await click(page, 'Try again');
  await start(page);
  await page.route('**/scores', (route) => route.abort());
  await press(page, await server.solution());
  await audit(page, 'Your solve is waiting');
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await audit(page, 'Rank 1 of 1');
  await click(page, 'Statistics');
  await audit(page, 'How many moves');
  await page.getByText('Your bests and history').click();
  await audit(page, 'Fewest moves');
  await click(page, 'Rankings');
  await click(page, /^Watch the solve/);
  await audit(page, 'Move 0 of 60');
  await screenshot(page, 'daily-replay');
  await click(page, 'Your player');
  await audit(page, 'Your name');
  await openMenu(page, 'Keep your streak');
  await audit(page, 'Show my code');
  await openMenu(page, 'Leagues');
  await page.getByLabel('Name of a new league').fill('Office');
  await click(page, 'Create');
  await click(page, 'Manage');
  await audit(page, 'League name');
  await openMenu(page, 'Your data');
  await click(page, 'Delete my data');
  await audit(page, 'This removes your name');
});

test('axe-core finds nothing in the ranking, the replay or a picture, whether they work or are set up wrongly', async () => {
  for (const extra of [0, 2, 4]) await stage.server.solver(undefined, extra);
  const image = stage.host(PICTURE, { 'Content-Type': 'image/svg+xml' });
  const page = await stage.visit(`<slideboard-ranking limit="2"></slideboard-ranking>
    <slideboard-ranking period="yearly"></slideboard-ranking><slideboard-ranking difficulty="hard"></slideboard-ranking>
    ${REPLAY}${REPLAY.replace('board=', `image="${image}" numbers board=`)}
    <slideboard-replay board="1 2 3"></slideboard-replay><slideboard-replay puzzle="2026-12-25-normal"></slideboard-replay>`);
  for (const sign of ['3 players', 'Nobody is ranked', 'Numbers', 'cannot be played']) await see(page, sign);
  await audit(page, 'Moves are private');
});

test('axe-core finds nothing in any state of practice', async () => {
  const page = await stage.visit('<slideboard-practice></slideboard-practice>');
  const set = (name, value) =>
    page
      .locator('slideboard-practice')
      .evaluate((practice, pair) => practice.setAttribute(...pair), [name, value]);
  await page.locator('header button').click();
  await page.locator('.settings').waitFor();
  await audit(page, 'New game');
  await set('scramble', 'nonsense');
  await page.getByRole('alert').waitFor();
  await audit(page, 'New game');
  await set('scramble', '1 2 3/4 5 6/7 0 8');
  await audit(page, 'Your game is ready');
  await start(page);
  await audit(page, 'Give up');
  await click(page, 'Hint');
  await audit(page, 'Hint: 8 left');
  await click(page, 'Show solution');
  await audit(page, 'A shortest solution');
  await click(page, 'Close');
  await giveUp(page);
  await audit(page, 'Try again');
  await click(page, 'Try again');
  await start(page);
  await press(page, 'LRR');
  await audit(page, 'Congratulations');
  await click(page, 'Review');
  await audit(page, 'led away from the goal');
});

test('axe-core finds nothing in a perfect solve, or in its mark in the ranking', async () => {
  const page = await stage.tab();
  const moves = await stage.shortest();
  await page.goto(stage.hostPage());
  await start(page);
  await press(page, moves);
  await audit(page, '★ Perfect');
  await click(page, 'Rankings');
  await page.locator('tr.me .perfect').waitFor();
  await audit(page, '1 player');
});

test('a whole game is played by keyboard, with the focus in view and each move and the result announced', async () => {
  await stage.server.solution();
  await stage.server.rows(
    `update puzzles set tiles = '[1,2,3,4,5,6,7,8,9,10,0,12,13,14,11,15]' where difficulty = 'normal'`,
  );
  await stage.server.travel('2026-12-25T12:00:00Z');
  const page = await stage.visit();
  const ring = () => focused(page).evaluate((element) => getComputedStyle(element).outline);
  await see(page, 'Your game is ready');
  for (const name of ['Rankings', 'Your player', 'Easy', 'Normal', 'Hard', 'Start']) {
    await page.keyboard.press('Tab');
    expect([(await focused(page).textContent()).trim(), await ring()]).toEqual([
      name,
      expect.stringContaining('solid 3px'),
    ]);
  }
  await page.keyboard.press('Enter');
  await page.locator('.board:focus').waitFor();
  expect(await ring()).toContain('solid 3px');
  await page.keyboard.press('Enter');
  expect(await spoken(page)).toBe(
    'Row 1: 1, 2, 3, 4. Row 2: 5, 6, 7, 8. Row 3: 9, 10, gap, 12. Row 4: 13, 14, 11, 15',
  );
  expect(await button(page, '11').getAttribute('aria-description')).toBe('Row 4, column 3');
  for (const [key, words] of [
    ['ArrowDown', '7 down'],
    ['z', 'Move taken back'],
    ['w', '11 up'],
  ]) {
    await page.keyboard.press(key);
    expect(await spoken(page)).toBe(words);
  }
  // A screen reader presses a button with no pointer.
  await button(page, '15').dispatchEvent('click');
  await eventually(() => spoken(page)).toBe('Congratulations! Moves: 4. Points: 100. Rank 1 of 1');
  expect(await focused(page).getAttribute('part')).toBe('card');
});

test('keys belong to the page until the widget has the focus, and 30 presses a second lose no move', async () => {
  const page = await stage.visit('<slideboard-daily></slideboard-daily><p style="height: 300vh">Text</p>');
  const solution = await stage.server.solution();
  await start(page);
  await page.locator('.board').blur();
  await press(page, 'LRDU');
  await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect(await moveCount(page)).toBe(0);

  await page.locator('.board').focus();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  const presses = [];
  for (const letter of solution) {
    // Not awaited: a player does not wait for the page either.
    presses.push(press(page, letter));
    await new Promise((later) => setTimeout(later, 1000 / 30));
  }
  await Promise.all(presses);
  await see(page, 'Rank 1 of 1');
  expect(await stage.server.rows('select moves from scores')).toEqual([{ moves: solution }]);
});

test('on a phone a swipe scrolls the page, except on tiles that can move', async () => {
  const page = await stage.visit(
    '<slideboard-daily></slideboard-daily><p style="height: 300vh">Text</p>',
    PHONE,
  );
  const devtools = await page.context().newCDPSession(page);
  const scrolls = async (selector) => {
    await page.evaluate(() => scrollTo(0, 0));
    const { x, y, height } = await page.locator(selector).boundingBox();
    for (let step = 0; step <= 5; step++) {
      const touchPoints = [{ x: x + 40, y: y + height - 10 - step * 15 }];
      await devtools.send('Input.dispatchTouchEvent', {
        type: step ? 'touchMove' : 'touchStart',
        touchPoints,
      });
    }
    await page.evaluate(
      () => new Promise((later) => requestAnimationFrame(() => requestAnimationFrame(later))),
    );
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] });
    return page.evaluate(() => scrollY > 0);
  };
  await see(page, 'Your game is ready');
  expect(await scrolls('.stage')).toBe(true);
  await start(page);
  expect([await scrolls('.stage'), await scrolls('.meter')]).toEqual([false, true]);
});

test('tiles glide and cheer unless motion is to be reduced, and forced colours still tell the tiles apart', async () => {
  const page = await stage.visit(undefined, { reducedMotion: 'no-preference', forcedColors: 'active' });
  const styleOf = (selector, ...names) =>
    page
      .locator(selector)
      .first()
      .evaluate((element, all) => all.map((name) => getComputedStyle(element)[name]), names);
  const solution = await stage.server.solution();
  await start(page);
  await press(page, solution.slice(0, -2));
  expect(await styleOf('.tile.home', 'borderWidth')).not.toEqual(
    await styleOf('.tile:not(.home)', 'borderWidth'),
  );
  expect(await styleOf('.choices [aria-pressed=true]', 'borderWidth')).toEqual(['2px']);
  await screenshot(page, 'forced-colours');
  await press(page, solution.slice(-2));
  expect(await styleOf('.tile', 'transitionDuration', 'animationName')).toEqual(['0.11s', 'cheer']);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await styleOf('.tile', 'transitionDuration', 'animationName')).toEqual(['0s', 'none']);
});

test('a tile glides from its old cell to its new one, and none glides when the phone is turned', async () => {
  const page = await stage.visit(
    '<slideboard-daily style="--slideboard-slide-time: 600s"></slideboard-daily>',
    {
      ...PHONE,
      reducedMotion: 'no-preference',
    },
  );
  const board = page.locator('.board');
  /** For each tile that is not over its cell, how many cells away it is. */
  const strays = () =>
    board.locator('.cell').evaluateAll((cells) =>
      cells
        .map((cell) => {
          const [home, face] = [cell, cell.firstElementChild].map((box) => box.getBoundingClientRect());
          const apart = Math.hypot(
            home.left + home.right - face.left - face.right,
            home.top + home.bottom - face.top - face.bottom,
          );
          return Math.round((10 * apart) / 2 / home.width) / 10;
        })
        .filter(Boolean),
    );
  const settle = () =>
    board.evaluate((element) => {
      for (const glide of element.getAnimations({ subtree: true })) glide.finish();
    });
  await start(page);
  await settle();
  await press(page, (await stage.server.solution())[0]);
  expect(await strays()).toEqual([1]);
  await settle();
  await page.setViewportSize({ width: 740, height: 360 });
  await eventually(async () => (await page.locator('.frame').boundingBox()).width).toBe(420);
  expect(await strays()).toEqual([]);
});

test('at 200% zoom on a phone, nothing spills sideways and the game can be played', async () => {
  const page = await stage.visit(
    `<slideboard-daily></slideboard-daily><slideboard-ranking></slideboard-ranking><slideboard-practice></slideboard-practice>${REPLAY}`,
    { viewport: { width: 195, height: 420 }, deviceScaleFactor: 2 },
  );
  const daily = page.locator('slideboard-daily');
  const spills = () =>
    page.locator('.frame :is(.button, dd, td, h2, h3, input, select), .card').evaluateAll((all) =>
      all
        .filter((element) => {
          const frame = element.closest('.frame').getBoundingClientRect();
          const tall = element.matches('.card') && element.scrollHeight > element.clientHeight + 1;
          const wide = !element.matches('input, select') && element.scrollWidth > element.clientWidth + 1;
          return tall || wide || element.getBoundingClientRect().right > frame.right;
        })
        .map((element) => element.textContent),
    );
  await see(daily, 'Your game is ready');
  expect.soft(await spills()).toEqual([]);
  await start(daily);
  await press(page, await stage.server.solution());
  await see(daily, 'Rank 1 of 1');
  expect.soft(await spills()).toEqual([]);
  await click(daily, 'Statistics');
  await daily.locator('.chart').waitFor();
  await daily.getByText('Your bests and history').click();
  await screenshot(page, 'zoom', [195]);
  expect(await spills()).toEqual([]);
  await click(daily, 'Back');
  expect(await tilesOn(daily)).toEqual([...Array.from({ length: 15 }, (_, at) => at + 1), 0]);
});
