// The ranking of people, the rating, and a result that answers the player.
import { expect, test } from 'vitest';
import { fromLetters } from '../../shared/engine/move.ts';
import { splits } from '../../shared/engine/splits.ts';
import { audit } from './audit.ts';
import {
  button,
  click,
  eventually,
  moveCount,
  press,
  rowsOf,
  SMALL_PHONE,
  screenshot,
  see,
  start,
  useStage,
} from './stage.ts';

const stage = useStage();
const names = async (page) => (await rowsOf(page)).map(([, name]) => name);

async function solve(page, level = 'normal', extra = 0) {
  const moves = await stage.server.solution(level, extra);
  await start(page);
  await press(page, moves);
  await see(page, /Rank \d/);
  return moves;
}

test('a ranking lists people, one control shows everyone, and a player who is set apart is told once', async () => {
  const { server } = stage;
  await server.solver('Ada', 40);
  const page = await stage.visit();
  await solve(page, 'normal', 20);
  await see(page, 'Better than 100% of other players');
  const robot = await server.solver('Robot');
  await server.moderate(`/players/${robot.id}`, { setApart: true });
  await click(page, 'Rank 1 of 2');
  await eventually(() => names(page)).toEqual([expect.stringMatching(/You$/), 'Ada']);
  await screenshot(page, 'people', [360]);
  await click(page, 'Show all (1 more)');
  await eventually(() => names(page)).toEqual(['Robot', expect.stringMatching(/You$/), 'Ada']);

  const id = await page.locator('slideboard-daily').evaluate(({ player }) => player.id);
  await server.moderate(`/players/${id}`, { setApart: true });
  await page.reload();
  await see(page, 'so you are ranked among everyone');
  await click(page, 'Rank 2 of 3');
  await eventually(() => names(page)).toHaveLength(3);
  await click(page, 'Show people only');
  await eventually(() => names(page)).toEqual(['Ada']);
});

test('results mark a first solve and a best, lead to a lesson and the next level, and explain the first rating', async () => {
  const page = await stage.visit();
  const moves = await solve(page, 'normal', 8);
  for (const text of ['Your first solve!', '8 over par']) await see(page, text);
  const expected = splits(await stage.server.client().getDailyPuzzle(), fromLetters(moves));
  expect(await page.locator('.splits span').allTextContents()).toEqual(expected.map(String));
  await audit(page, 'Most moves:');
  await screenshot(page, 'result', [360]);
  await click(page, 'See the lesson');
  await see(
    page,
    expected[2] > Math.max(expected[0], expected[1]) ? 'the last two rows' : 'the end of a row',
  );
  await click(page, 'Back');
  await click(page, 'Next: Hard');
  await solve(page, 'hard');
  await click(page, 'Next: Easy');
  await solve(page, 'easy');
  await see(page, 'Next puzzle in');

  await stage.server.travel('2026-12-26T12:00:00Z');
  await page.reload();
  await solve(page, 'easy', 2);
  expect(await page.getByText(/rating|personal best/i).count()).toBe(0);
  await click(page, 'Next: Normal');
  await solve(page);
  for (const text of ['A new personal best!', 'Right on par', 'A rating is the average points'])
    await see(page, text);
  await screenshot(page, 'result-rated', [360]);
  const [{ rating }] = (await stage.server.client().getRanking('rating')).entries;
  await click(page, `Rating ${rating.toFixed(1)}`);
  await eventually(() => rowsOf(page)).toEqual([['1', expect.any(String), rating.toFixed(1)]]);
});

test('the coach remarks on a move that undoes finished work, and Undo takes it back', async () => {
  const page = await stage.visit(
    '<slideboard-practice scramble="1 2 3/0 5 6/8 4 7" autostart></slideboard-practice>',
  );
  await click(page, 'Teach me');
  await page.locator('.finished').first().waitFor();
  await press(page, 'U');
  await see(page, 'That moved a finished tile.');
  await click(page.locator('.guide'), 'Undo');
  await see(page, 'The last two rows are solved');
  expect(await moveCount(page)).toBe(2);
});

test("after today's solve, the result still offers to mend a missed day", async () => {
  const page = await stage.visit(undefined, SMALL_PHONE);
  await solve(page);
  await stage.server.travel('2026-12-26T12:00:00Z');
  const moves = await stage.server.solution('easy');
  await stage.server.travel('2026-12-27T12:00:00Z');
  await page.reload();
  await solve(page);
  await screenshot(page, 'result-mend');
  await click(page, 'Play yesterday’s to keep 1 day');
  await page.locator('.board.live:focus').waitFor();
  await press(page, moves);
  await see(page, 'it keeps your streak');
  await click(page, 'Today’s puzzle');
  await see(page, '3 days in a row');
  expect(await button(page, /^Play yesterday/).count()).toBe(0);
});

test("on a host's page, the lessons go on where a player left them, and one tap begins to mend a missed day", async () => {
  const page = await stage.visit();
  await click(page, 'How to play');
  await page.locator('.board:focus').waitFor();
  await press(page, 'DR');
  await click(page, 'Back');
  await solve(page);
  await page.goto(stage.hostPage('<slideboard-learn></slideboard-learn>'));
  await see(page, 'Bring 1 to its place.');
  expect(await button(page, /^Lesson 1.*Solved/).count()).toBe(1);

  await stage.server.travel('2026-12-26T12:00:00Z');
  const moves = await stage.server.solution('easy');
  await stage.server.travel('2026-12-27T12:00:00Z');
  await page.goto(stage.hostPage());
  await click(page, 'Play yesterday’s to keep 1 day');
  await page.locator('.board.live:focus').waitFor();
  await press(page, moves);
  await see(page, 'it keeps your streak');
  await click(page, 'Today’s puzzle');
  await see(page, '2 days in a row');
});
