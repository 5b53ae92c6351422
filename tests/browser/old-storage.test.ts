// What release 1.1 stored in another form is moved once, and only the new form stays.
import { expect, test } from 'vitest';
import { Game } from '../../shared/engine/game.ts';
import { fromLetters } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { button, click, eventually, moveCount, see, useStage } from './stage.ts';

const stage = useStage();

async function visitWith(stored, body) {
  const page = await stage.visit('');
  await page.evaluate(
    ([api, entries]) => {
      for (const [key, value] of entries) localStorage[`slideboard:${api}:${key}`] = JSON.stringify(value);
    },
    [stage.server.url, Object.entries(stored)],
  );
  await page.goto(stage.hostPage(body));
  return page;
}

const keysOf = (page, start) =>
  page.evaluate(
    (prefix) =>
      Object.keys(localStorage)
        .flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []))
        .sort(),
    `slideboard:${stage.server.url}:${start}`,
  );

function gameOn(board, moves) {
  const game = new Game(board);
  game.start(Date.now());
  for (const move of fromLetters(moves)) game.move(move, Date.now());
  return game.toJSON();
}

/** A game on which one move, any that is legal, has been made. */
const begun = (board) => gameOn(board, Puzzle.from(board).tileFor('UP') ? 'U' : 'D');

test('practice keeps every game in progress and every record', async () => {
  const saved = (...tiles) => {
    const board = { width: 3, height: 3, tiles };
    return { signature: '[null,null,null,null,null,null]', deal: { board }, game: gameOn(board, 'R') };
  };
  const record = (moveCount) => ({
    best: { moveCount, timeMs: 900 },
    recent: Array(5).fill({ moveCount: moveCount + 2, timeMs: 1000 }),
  });
  const page = await visitWith(
    {
      'practice:game': saved(1, 2, 3, 4, 5, 6, 0, 7, 8),
      'practice:earlier-games': { games: [saved(1, 2, 3, 0, 5, 6, 4, 7, 8), null] },
      'practice:records:given': {
        board: '1 2 3/4 5 6/0 7 8',
        ...record(4),
        earlier: [{ board: '1 2 3/0 5 6/4 7 8', ...record(7) }],
      },
      'practice:records:4x4:normal': record(88),
    },
    '<slideboard-practice></slideboard-practice>',
  );
  const records = () => page.locator('[part=record] dd').allTextContents();
  await button(page, 'Give up').waitFor();
  expect(await keysOf(page, 'practice:')).toEqual(['games', 'records']);
  await page.reload();
  await click(page, 'Settings');
  await eventually(records).toEqual(['4', '0:00.9', '6', '0:01.0']);
  await click(page, /Your own board · Moves: 1/);
  await eventually(records).toEqual(['7', '0:00.9', '9', '0:01.0']);
  await page.goto(stage.hostPage('<slideboard-practice size="4"></slideboard-practice>'));
  await click(page, 'Settings');
  await eventually(records).toEqual(['88', '0:00.9', '90', '0:01.0']);
});

const MINI = '<slideboard-daily edition="mini"></slideboard-daily>';

test("an edition goes on with the latest of its levels' games", async () => {
  const puzzle = await stage.server.client().getDailyPuzzle({ edition: 'mini' });
  const older = {
    ...puzzle,
    id: 'mini-2026-12-20',
    date: '2026-12-20',
    difficulty: puzzle.difficulty === 'easy' ? 'hard' : 'easy',
  };
  const page = await visitWith(
    {
      [`edition:mini:player:game:${puzzle.difficulty}`]: { puzzle, game: begun(puzzle), tries: 1 },
      [`edition:mini:player:game:${older.difficulty}`]: { puzzle: older, game: gameOn(puzzle, ''), tries: 1 },
    },
    MINI,
  );
  await eventually(() => moveCount(page)).toBe(1);
  expect(await keysOf(page, 'edition:mini:player:game:')).toEqual(['edition']);
});

test.each([
  ['the same player keeps', (id) => id, 'You gave up'],
  ['another player does not get', () => 'someoneelse', 'Your game is ready'],
])("%s an edition's finished game", async (_, ownerOf, expected) => {
  const client = stage.server.client();
  const player = await client.createPlayer('Ada');
  const puzzle = await client.getDailyPuzzle({ edition: 'mini' });
  const page = await visitWith(
    {
      player,
      'edition:mini:player:owner': { id: ownerOf(player.id) },
      [`edition:mini:player:game:${puzzle.difficulty}`]: {
        puzzle,
        game: { ...begun(puzzle), finishedAt: Date.now() },
        tries: 1,
      },
    },
    MINI,
  );
  await see(page, expected);
  expect(await keysOf(page, 'edition:mini:player:')).not.toContain('owner');
});

test('being signed out on a page without an edition drops its finished game, and keeps one in progress', async () => {
  const puzzle = await stage.server.client().getDailyPuzzle({ edition: 'mini' });
  const page = await visitWith({
    player: { id: 'gone', name: 'Ada', token: 'sb_gone' },
    'edition:mini:player:game:edition': { puzzle, game: { ...begun(puzzle), finishedAt: Date.now() } },
    'edition:courier:player:game:normal': { puzzle, game: begun(puzzle) },
    'edition:courier:reader:abc:result:normal': { puzzleId: puzzle.id },
  });
  await see(page, 'This device was signed out');
  expect(await keysOf(page, 'edition:')).toEqual([
    'courier:player:game:normal',
    'courier:reader:abc:result:normal',
  ]);
});
