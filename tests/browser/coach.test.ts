import { expect, test } from 'vitest';
import { makeBoard } from '../../shared/engine/board-text.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { solve } from '../../shared/solver/index.ts';
import { KORF } from '../support/korf.ts';
import { button, click, eventually, moveCount, press, screenshot, see, start, useStage } from './stage.ts';

const stage = useStage();
const practice = (attributes) => `<slideboard-practice autostart ${attributes}></slideboard-practice>`;

test('a hint names the tile and its way, loads the solver only then, and rules out a personal best', async () => {
  const page = await stage.tab();
  const loaded = [];
  page.on('response', async (response) => loaded.push(await response.text().catch(() => '')));
  await page.goto(stage.hostPage(practice('scramble="1 2 3/4 0 6/7 5 8"')));
  await button(page, 'Hint').waitFor();
  expect(loaded.join()).not.toContain('wrong parity');
  await click(page, 'Hint');
  await see(page, 'Hint: 5 up');
  expect(loaded.join()).toContain('wrong parity');
  expect(await page.locator('.marked').textContent()).toBe('5');
  await screenshot(page, 'coach-hint');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowLeft');
  await see(page, 'With help');
  await click(page, 'Try again');
  await press(page, 'DR');
  await see(page, 'With help');
  expect(await page.locator('.meter dd').last().textContent()).toBe('–');
});

test('under a strict policy, a hard board is solved while the page keeps drawing, and the list can be copied', async () => {
  const { board, length } = KORF[1];
  const page = await stage.tab({
    reducedMotion: 'no-preference',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const policy = `default-src 'none'; script-src ${stage.server.url}; connect-src ${stage.server.url}; require-trusted-types-for 'script'`;
  await page.goto(
    stage.hostPage(practice(`scramble="${makeBoard(board)}"`), { 'Content-Security-Policy': policy }),
  );
  await click(page, 'Show solution');
  await see(page, 'Working it out');
  const framesWhileThinking = await page.evaluate(async () => {
    const root = document.querySelector('slideboard-practice').shadowRoot;
    let frames = 0;
    for (; !root.querySelector('.move-list'); frames++) await new Promise(requestAnimationFrame);
    return frames;
  });
  expect(framesWhileThinking).toBeGreaterThan(3);
  await see(page, `A shortest solution: ${length} moves.`);
  await page.locator('li[aria-current]:not(:first-child)').waitFor();
  await click(page, 'Pause');
  expect(await page.locator('.move-list li').first().textContent()).toMatch(/^\d+ (up|down|left|right)$/);
  await screenshot(page, 'coach-solution');
  await page.getByRole('slider').press('End');
  const shownAtTheEnd = (list) => {
    const [outer, inner] = [list, list.lastElementChild].map((box) => box.getBoundingClientRect());
    return list.scrollTop > 0 && Math.round(inner.bottom - outer.bottom) <= 0;
  };
  await eventually(() => page.locator('.move-list').evaluate(shownAtTheEnd)).toBe(true);
  await click(page, 'Copy as the gap moves');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(toLetters(solve(board).value.moves));
  await click(page, 'Close');
  expect(await moveCount(page)).toBe(0);
});

test('a review marks the moves that led away', async () => {
  const page = await stage.visit(practice('scramble="1 2 3/4 5 6/0 7 8"'));
  await page.locator('.board.live').focus();
  await press(page, 'RUDR');
  await click(page, 'Review');
  await see(page, '1 move led away from the goal. Each costs two. Best possible: 2');
  expect(await page.locator('.move-list li').allTextContents()).toEqual([
    '7 left',
    '5 down ✗',
    '5 up',
    '8 left',
  ]);
  await screenshot(page, 'coach-review');
});

test('an open daily puzzle gets no help, even in practice; its result has the best possible, and a review once closed', async () => {
  const { server } = stage;
  const puzzle = await server.client().getDailyPuzzle();
  const pasted = await stage.visit(practice(`scramble="${makeBoard(puzzle)}"`));
  await pasted.waitForLoadState('networkidle');
  await button(pasted, 'Give up').waitFor();
  expect(await button(pasted, /Hint|Show solution/).count()).toBe(0);

  await stage.shortest();
  const { moves } = solve(puzzle).value;
  await server.solver('Ada', 2);
  const page = await stage.visit();
  await start(page);
  await press(page, toLetters(moves));
  await see(page, '★ Perfect');
  await see(page, `Best possible: ${moves.length} moves`);
  await click(page, 'Rankings');
  await page.locator('tr.me').getByText('Perfect').waitFor();
  expect([await page.locator('[part~=row]').count(), await page.locator('.perfect').count()]).toEqual([2, 1]);
  await screenshot(page, 'daily-perfect');
  await click(page, /^Watch the solve/);
  await button(page, 'Play').waitFor();
  expect(await button(page, /Review|Show solution/).count()).toBe(0);

  await server.travel('2026-12-26T02:00:00Z');
  const later = await stage.visit('<slideboard-ranking date="2026-12-25"></slideboard-ranking>');
  await button(later, /^Watch the solve/)
    .first()
    .click();
  await click(later, 'Review');
  await see(later, 'Every move led toward the goal');
});
