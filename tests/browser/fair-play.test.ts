import { test } from 'vitest';
import { toLetters } from '../../shared/engine/move.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import { solve } from '../../shared/solver/index.ts';
import { coachedMoves } from '../support/learner.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { padded } from '../support/moves.ts';
import { audit } from './audit.ts';
import { click, eventually, screenshot, see, useStage } from './stage.ts';

const stage = useStage();

test('an operator reads why a leader is machine-like, watches the solve, hides it and undoes that', async () => {
  const { server } = stage;
  const board = scramble({ seed: 'fair play', difficulty: 'hard' });
  const shortest = toLetters(solve(board).value.moves);
  const { id } = await server.client().getDailyPuzzle();
  // The board is replaced only once the search has ended, which would otherwise overwrite it.
  await eventually(() => server.rows('select id from puzzles where not searched')).toEqual([]);
  const tiles = JSON.stringify(board.tiles);
  await server.rows('update puzzles set tiles = ?, shortest = ? where id = ?', tiles, shortest, id);
  await server.travel(new Date(server.now() + 3_600_000).toISOString());
  const solves = { Bot: shortest, Copy: padded(shortest, 4), Ada: toLetters(coachedMoves(board)) };
  for (const [name, moves] of Object.entries(solves)) {
    const client = server.client();
    await client.createPlayer(name);
    await client.submitScore(id, { moves });
  }

  const page = await stage.open('/admin', { viewport: { width: 360, height: 640 } });
  await page.getByLabel('ADMIN_TOKEN').fill(ADMIN_TOKEN);
  await click(page, 'Sign in');
  const rowsOf = (list) => page.locator(`[data-list=${list}] .leader`);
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
