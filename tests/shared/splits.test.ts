import { expect, test } from 'vitest';
import { reversed, toLetters } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { seeded } from '../../shared/engine/random.ts';
import { scramble, scrambleWalk } from '../../shared/engine/scramble.ts';
import { splits } from '../../shared/engine/splits.ts';
import { coachedMoves, slipsBy } from '../support/learner.ts';
import { leftColumnFirst, withLoops } from '../support/other-solvers.ts';

/** The definition, worked out by looking at the whole board after every move. */
function byLooking(board, moves) {
  const puzzle = Puzzle.from(board);
  const ends = Array(board.height - 1).fill(0);
  for (const [made, move] of moves.entries()) {
    const wrong = puzzle.tiles.findIndex((tile, cell) => tile !== cell + 1);
    for (const stage of ends.keys())
      if (stage === ends.length - 1 || wrong < (stage + 1) * board.width) ends[stage] = made + 1;
    puzzle.move(move);
  }
  return ends.map((end, stage) => end - (ends[stage - 1] ?? 0));
}

function expectSplits(board, moves) {
  const found = splits(board, toLetters(moves));
  expect(found).toEqual(byLooking(board, moves));
  expect(found.reduce((sum, part) => sum + part)).toBe(moves.length);
}

test('splits add up, and end each row when it is finished for good, on every size', () => {
  const draw = seeded('splits');
  for (let width = 2; width <= 10; width++)
    for (let height = 2; height <= 10; height++) {
      const board = scramble({ seed: 'splits', width, height, difficulty: 'hard' });
      const moves = coachedMoves(board, { slip: slipsBy(draw) });
      expectSplits(board, moves);
      if (width * height <= 25) expectSplits(board, withLoops(board, moves, draw));
      if (width === height && width > 2) expectSplits(board, leftColumnFirst(board));
    }
  const { board, walk } = scrambleWalk({ seed: 'splits', difficulty: 'hard' });
  expectSplits(board, reversed(walk));
});

test('a row that is broken up again costs until it is mended, and a row that needs no move costs none', () => {
  const board = { width: 3, height: 3, tiles: [1, 2, 3, 4, 5, 6, 0, 7, 8] };
  expect([splits(board, 'RR'), splits(board, 'UUDDRR'), splits(board, 'R')]).toEqual([[0, 2], [3, 3], []]);
});
