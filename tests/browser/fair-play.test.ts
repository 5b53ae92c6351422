import { expect, test } from 'vitest';
import { toLetters } from '../../shared/engine/move.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import { solve } from '../../shared/solver/index.ts';
import { coachedMoves } from '../support/learner.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { padded } from '../support/moves.ts';
import { publisher } from '../support/publisher.ts';
import { audit } from './audit.ts';
import { NARROW, openConsole } from './console.ts';
import { click, eventually, screenshot, see, useStage } from './stage.ts';

const stage = useStage();

/** Gives a puzzle a board on which a shortest solution is marked. Returns two such solutions and a person's. */
async function harden(id) {
  const { server } = stage;
  const board = scramble({ seed: 'fair play', difficulty: 'hard' });
  const shortest = toLetters(solve(board).value.moves);
  // The board is replaced only once the search has ended, which would otherwise overwrite it.
  await eventually(() => server.rows('select id from puzzles where not searched')).toEqual([]);
  const tiles = JSON.stringify(board.tiles);
  await server.rows('update puzzles set tiles = ?, shortest = ? where id = ?', tiles, shortest, id);
  await server.travel(new Date(server.now() + 3_600_000).toISOString());
  return { Bot: shortest, Copy: padded(shortest, 4), Ada: toLetters(coachedMoves(board)) };
}

test('an operator reads why a leader is machine-like, watches the solve, hides it and restores it', async () => {
  const { server } = stage;
  const { id } = await server.client().getDailyPuzzle();
  const solves = await harden(id);
  const shortest = solves.Bot;
  for (const [name, moves] of Object.entries(solves)) {
    const client = server.client();
    await client.createPlayer(name);
    await client.submitScore(id, { moves });
  }

  const page = await openConsole(stage, ADMIN_TOKEN, NARROW);
  const rowsOf = (list) => page.locator(`[data-list=${list}] li`);
  const marks = (list) => rowsOf(list).locator('bdi, .badge').allTextContents();
  const marked = ['Bot', 'Machine-like', 'Repeat', 'Copy', 'Machine-like', 'Repeat', 'Ada'];
  await eventually(() => marks('moves')).toEqual(marked);
  await see(page, `No solution is shorter than these ${shortest.length} moves.`);
  await click(page, /^Watch .* by Bot/);
  await click(page, 'Step forward');
  await see(page, `Move 1 of ${shortest.length}`);
  await screenshot(page, 'fair-play-watch');

  await page.getByRole('button', { name: /^Hide .* by Bot/ }).dblclick();
  await eventually(() => marks('hidden')).toEqual(marked.slice(0, 3));
  await eventually(() => marks('moves')).toEqual(marked.slice(3));
  await audit(page, 'Hidden scores');
  await screenshot(page, 'fair-play-hidden');
  await click(page, /^Restore .* by Bot/);
  await eventually(() => marks('moves')).toEqual(marked);
  await eventually(() => rowsOf('hidden').count()).toBe(0);
});

test("an editor sees the marks in a contest's standings, and which solves were not checked", async () => {
  const { server } = stage;
  const { editorKey, token } = await publisher(server, 'courier', { contest: true, width: 4, height: 4 });
  const [{ id }] = (await server.client().getToday({ edition: 'courier' })).puzzles;
  for (const [name, moves] of Object.entries(await harden(id))) {
    const client = server.client(await token(name, name));
    await client.startPuzzle(id);
    await client.submitScore(id, { moves });
  }

  const page = await openConsole(stage, editorKey, NARROW);
  await page.route('**/leaders?*', (route) => route.abort());
  await click(page, 'Contest');
  await see(page, 'The solves could not be checked for the signs of a program.');
  const marks = () => page.locator('#standings li').locator('bdi, .badge').allTextContents();
  expect(await marks()).toEqual(['Bot', 'Copy', 'Ada']);

  await page.unrouteAll();
  await click(page, 'Check again');
  await eventually(marks).toEqual(['Bot', 'Machine-like', 'Repeat', 'Copy', 'Machine-like', 'Repeat', 'Ada']);
  const entries = await page.locator('#standings li').allTextContents();
  expect(entries[0]).toContain('This player sent them first.');
  expect(entries[1]).toMatch(/Bot\u2069 sent them first\./);
  await audit(page, 'A mark is advice, not proof');
  expect(await page.getByText('Only the top').count()).toBe(0);
  await page.locator('#standings').scrollIntoViewIfNeeded();
  await screenshot(page, 'fair-play-standings');

  await page.route('**/leaders?*', (route) =>
    route.continue({ url: route.request().url().replace('limit=20', 'limit=2') }),
  );
  await click(page, 'Refresh');
  await see(page, 'Only the top 2 are checked here.');
});
