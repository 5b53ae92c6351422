import { expect, test } from 'vitest';
import {
  button,
  click,
  eventually,
  moveCount,
  press,
  screenshot,
  see,
  start,
  tilesOn,
  useStage,
} from './stage.ts';

const stage = useStage();
const scores = () => stage.server.rows('select puzzle_id, move_count from scores');
const started = () => eventually(() => stage.server.rows('select 1 from starts')).toHaveLength(1);

async function tabWithClock() {
  const page = await stage.tab();
  await page.clock.install();
  // Routing turns off the HTTP cache, which goes by the real clock.
  await page.route('**/api/**', (route) => route.continue());
  await page.goto(stage.hostPage());
  return page;
}

test('a reload resumes the game, with its undo, and each difficulty keeps its own', async () => {
  const page = await stage.visit();
  const solution = await stage.server.solution('hard');
  await click(page, 'Hard');
  await start(page);
  await press(page, solution.slice(0, 9));
  const tiles = await tilesOn(page);
  await click(page, 'Easy');
  await see(page, 'Your game is ready');
  await click(page, 'Hard');
  await page.reload();
  await button(page, 'Give up').waitFor();
  expect([await tilesOn(page), await moveCount(page)]).toEqual([tiles, 9]);
  await click(page, 'Undo');
  await press(page, solution.slice(8));
  await see(page, 'Rank 1 of 1');
  expect(await scores()).toEqual([{ puzzle_id: '2026-12-25-hard', move_count: 92 }]);
});

test('a solve made offline is shown as waiting, and sent when the network is back', async () => {
  const page = await stage.visit();
  await start(page);
  await started();
  await page.context().setOffline(true);
  await press(page, await stage.server.solution());
  await see(page, 'Your solve is waiting');
  await screenshot(page, 'daily-waiting');
  await page.context().setOffline(false);
  await see(page, 'Rank 1 of 1');
  expect(await page.getByText('Your solve is waiting').count()).toBe(0);
  await click(page, 'Rankings');
  await page.locator('tr.me').waitFor();
});

test('a waiting solve outlasts a reload, even if the player could not yet be made', async () => {
  const page = await stage.visit();
  await see(page, 'Your game is ready');
  await page.route('**/api/**', (route) => route.abort());
  await start(page);
  await press(page, await stage.server.solution());
  await see(page, 'Your solve is waiting');
  await page.reload();
  await see(page, 'Your solve is waiting');
  expect(await scores()).toEqual([]);
  await page.unrouteAll();
  await page.reload();
  await see(page, 'Rank 1 of 1');
  await see(page, 'The server did not hear when you began');
  expect(await scores()).toHaveLength(1);
});

test('a solve whose answer was lost is sent again and counts once', async () => {
  const page = await stage.visit();
  await page.route('**/scores', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await start(page);
  await press(page, await stage.server.solution());
  await see(page, 'Rank 1 of 1');
  expect(await scores()).toHaveLength(1);
});

test('a tab left open overnight offers the new puzzle, and lets the old game be finished and ranked', async () => {
  const page = await tabWithClock();
  await start(page);
  await started();
  const solution = await stage.server.solution();
  await press(page, solution.slice(0, 5));

  await stage.server.travel('2026-12-26T00:10:00Z');
  await page.clock.fastForward('12:10:00');
  await see(page, 'A new puzzle is out');
  await screenshot(page, 'daily-overnight');
  await press(page, solution.slice(5));
  await see(page, 'Rank 1 of 1');
  expect(await scores()).toEqual([{ puzzle_id: '2026-12-25-normal', move_count: 60 }]);
  await click(page, 'Play it');
  await see(page, 'Saturday, December 26');
  await see(page, 'Your game is ready');
});

test('the new puzzle asks before it ends a game that can still be ranked', async () => {
  const page = await tabWithClock();
  await start(page);
  await started();
  await press(page, (await stage.server.solution()).slice(0, 5));
  await stage.server.travel('2026-12-26T00:10:00Z');
  await page.clock.fastForward('12:10:00');
  await button(page, 'Play it').dblclick();
  await see(page, 'This game can still be ranked.');
  await screenshot(page, 'daily-leaving');
  await click(page, 'Keep playing');
  expect(await moveCount(page)).toBe(5);
  await click(page, 'Play it');
  await click(page.locator('.notice'), 'Give up');
  await see(page, 'Saturday, December 26');
});

test('a game that was never started turns to the new day by itself', async () => {
  const page = await tabWithClock();
  await see(page, 'Friday, December 25');
  await stage.server.travel('2026-12-26T08:00:00Z');
  await page.clock.fastForward('20:00:00');
  await see(page, 'Saturday, December 26');
});

test('a solve that comes after closing says so', async () => {
  const page = await stage.visit();
  await start(page);
  await started();
  const solution = await stage.server.solution();
  await stage.server.travel('2026-12-26T01:00:00Z');
  await press(page, solution);
  await see(page, 'This puzzle closed before the solve reached the server');
  expect(await scores()).toEqual([]);
});
