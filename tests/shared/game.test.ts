import { expect, test } from 'vitest';
import { movesToward } from '../../shared/engine/board.ts';
import { Game, Move, Puzzle, replay, scramble } from '../../shared/engine/index.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { fc, moveList, scrambleOptions } from '../support/arbitraries.ts';

const twoAway = { width: 3, height: 3, tiles: [1, 2, 3, 4, 5, 6, 0, 7, 8] };

test('a puzzle starts solved, and its blank stops at the borders', () => {
  const puzzle = new Puzzle(3, 2);
  expect([puzzle.tiles, puzzle.solved]).toEqual([[1, 2, 3, 4, 5, 0], true]);
  const moves = [Move.RIGHT, Move.DOWN, Move.UP, Move.RIGHT, Move.UP];
  expect(moves.map((move) => puzzle.move(move))).toEqual([false, false, true, false, false]);
  expect(puzzle.tiles).toEqual([1, 2, 0, 4, 5, 3]);
});

test.each([1, 11, 2.5, Number.NaN])('a puzzle cannot be %d wide', (width) => {
  expect(() => new Puzzle(width, 4)).toThrow(/2 to 10/);
});

test("a tap slides the tiles between it and the blank, and only in the blank's row or column", () => {
  expect(movesToward(twoAway, 8)).toEqual(['RIGHT', 'RIGHT']);
  expect(movesToward(twoAway, 0)).toEqual(['UP', 'UP']);
  for (const cell of [4, 5, 6, -1, 9]) expect(movesToward(twoAway, cell)).toEqual([]);
});

test('a game goes from free to ready, playing, finished and ready again', () => {
  const game = Game.free(3);
  expect([game.move('UP', 0), game.move('DOWN', 0), game.start(0)]).toEqual([true, true, false]);
  expect([game.state, game.moveCount, game.elapsed(50)]).toEqual(['free', 0, 0]);

  game.deal(scramble({ seed: 'dropped' }));
  game.deal(twoAway);
  expect([game.state, game.move('RIGHT', 0), game.giveUp(0), game.elapsed(50)]).toEqual([
    'ready',
    false,
    false,
    0,
  ]);

  game.start(1000);
  game.move('RIGHT', 1100);
  expect([game.state, game.deal(), game.elapsed(1500)]).toEqual(['playing', false, 500]);

  game.move('RIGHT', 3000);
  expect([game.state, game.solved, game.elapsed(9000)]).toEqual(['finished', true, 2000]);
  expect([game.move('UP', 0), game.undo(0), game.moveCount]).toEqual([false, false, 2]);

  game.deal();
  expect([game.state, game.board, game.moveCount]).toEqual(['ready', twoAway, 0]);
});

test('giving up freezes the tiles and the clock', () => {
  const game = new Game(twoAway);
  game.start(0);
  game.giveUp(700);
  expect([game.state, game.solved, game.move('UP', 800), game.elapsed(900)]).toEqual([
    'finished',
    false,
    false,
    700,
  ]);
});

function played(options, moves) {
  const game = new Game(scramble(options));
  game.start(5);
  for (const move of moves) game.move(move, 10);
  return game;
}

test('undoing everything restores the board, and each undo counts as a move', () => {
  fc.assert(
    fc.property(scrambleOptions, moveList, (options, moves) => {
      const game = played(options, moves);
      fc.pre(game.state === 'playing');
      const made = game.moveCount;
      while (game.undo(20));
      expect([game.board, game.moveCount]).toEqual([game.scramble, 2 * made]);
      expect(replay(game.scramble, game.history).value.board).toEqual(game.board);
    }),
  );
});

test('a saved game comes back whole, with what it can undo', () => {
  fc.assert(
    fc.property(scrambleOptions, moveList, fc.boolean(), (options, moves, quits) => {
      const game = played(options, moves);
      game.undo(11);
      if (quits) game.giveUp(12);
      expect(Game.restore(JSON.parse(JSON.stringify(game)))).toEqual(game);
    }),
  );
});

test('what is not a saved game is refused, never thrown at', () => {
  const saved = played({ seed: 'x' }, ['UP']).toJSON();
  expect(Game.restore({ ...saved, moves: 'UUUUU' })).toBeUndefined();
  fc.assert(fc.property(fc.jsonValue(), (junk) => Game.restore(junk) === undefined));
  fc.assert(fc.property(fc.jsonValue(), (junk) => Game.restore({ ...saved, scramble: junk }) === undefined));
});

test('a clock shows tenths, then minutes, then hours', () => {
  expect([0, 7399, 761_000, 3_761_000, -5].map(formatTime)).toEqual([
    '0:00.0',
    '0:07.3',
    '12:41.0',
    '1:02:41.0',
    '0:00.0',
  ]);
});
