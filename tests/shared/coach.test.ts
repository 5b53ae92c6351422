import { expect, test } from 'vitest';
import { solvedBoard } from '../../shared/engine/board.ts';
import { parseBoard } from '../../shared/engine/board-text.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { seeded } from '../../shared/engine/random.ts';
import { shuffle } from '../../shared/engine/shuffle.ts';
import { nextStep } from '../../shared/solver/coach.ts';
import { followCoach, slipsBy } from '../support/learner.ts';

const stepOn = (text) => nextStep(parseBoard(text).value);
const boards = (count, width, height = width) =>
  Array.from({ length: count }, (_, at) => shuffle(`coach ${at}`, { width, height }));

test.each([
  ['4 1 3/7 2 6/5 8 0', 'place', undefined, [[1, 0]], []],
  ['1 5 6/4 8 2/7 3 0', 'park', 'row', [[2, 2]], [0]],
  ['1 3 2/4 6 5/7 8 0', 'free', 'row', [[2, 2]], [0]],
  ['1 5 2/7 4 6/3 8 0', 'lineUp', 'row', [[3, 5]], [0]],
  [
    '1 5 2/4 8 3/7 6 0',
    'turnIn',
    'row',
    [
      [2, 1],
      [3, 2],
    ],
    [0],
  ],
  [
    '1 2 3/5 6 8/4 7 0',
    'turnIn',
    'column',
    [
      [4, 3],
      [7, 6],
    ],
    [0, 1, 2],
  ],
  [
    '1 2 3/4 8 5/7 6 0',
    'lastThree',
    undefined,
    [
      [5, 4],
      [6, 5],
      [8, 7],
    ],
    [0, 1, 2, 3, 6],
  ],
])('on %s the goal is "%s"', (text, goal, line, aims, finished) => {
  const step = stepOn(text);
  expect([
    step.goal,
    step.pair?.line,
    step.aims.map(({ tile, cell }) => [tile, cell]),
    step.finished,
  ]).toEqual([goal, line, aims, finished]);
});

test('a tile that slipped out of a finished row is simply put back', () => {
  expect(stepOn('1 0 3/4 2 5/7 8 6')).toMatchObject({ goal: 'place', aims: [{ tile: 2 }], moves: ['DOWN'] });
});

test('a solved board, and one that cannot be solved, have no next step', () => {
  expect([nextStep(solvedBoard({ width: 3, height: 4 })), stepOn('2 1 3/4 5 6/7 8 0')]).toEqual([
    undefined,
    undefined,
  ]);
});

test("a step's moves reach its aims, and never touch what is finished", () => {
  for (const board of [...boards(40, 3), ...boards(40, 4), ...boards(5, 6, 3)]) {
    const puzzle = Puzzle.from(board);
    for (let step = nextStep(board); step; step = nextStep(puzzle.board)) {
      const touched = step.moves.filter(
        (move) => puzzle.move(move) && step.finished.includes(puzzle.tiles.indexOf(0)),
      );
      expect([touched, step.aims.map(({ cell }) => puzzle.tiles[cell])]).toEqual([
        [],
        step.aims.map(({ tile }) => tile),
      ]);
    }
    expect(puzzle.solved).toBe(true);
  }
});

test.each([3, 4, 5])('a learner solves 1,000 boards of side %i, also with a slip in ten moves', (side) => {
  const slip = slipsBy(seeded('slips'));
  for (const board of boards(1000, side)) {
    expect(followCoach(board)).toBeLessThan(5 * side ** 3);
    expect(followCoach(board, { slip })).toBeGreaterThan(0);
  }
});

test('a learner solves every size, with slips, and when they ask again after every move', () => {
  const slip = slipsBy(seeded('slips'));
  for (let width = 2; width <= 10; width++) {
    for (let height = 2; height <= 10; height++) {
      const [board] = boards(1, width, height);
      expect(followCoach(board, { slip, forgetful: width * height <= 36 })).toBeGreaterThan(0);
    }
  }
  for (const board of boards(100, 4)) expect(followCoach(board, { forgetful: true })).toBeLessThan(320);
});
