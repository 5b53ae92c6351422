import { expect, test } from 'vitest';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { isSolvable, manhattan } from '../../shared/engine/distance.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import { solve } from '../../shared/solver/index.ts';

const boards = (count, options) =>
  Array.from({ length: count }, (_, n) => scramble({ seed: `${n}`, kind: 'graded', ...options }));
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

// Published seeds depend on these boards. If this fails, change the code back, never the boards.
test.each([
  [{ seed: 'slideboard', difficulty: 'easy' }, '7 0 3 4 1 5 2 6 10 11 12 8 9 13 14 15'],
  [{ seed: 'slideboard' }, '7 5 6 2 10 11 4 3 1 15 12 8 0 13 9 14'],
  [{ seed: 'slideboard', difficulty: 'hard' }, '0 8 13 9 1 10 15 5 3 6 2 7 11 4 14 12'],
  [{ seed: '李明 🎉', width: 3 }, '1 3 6 0 7 2 5 4 8'],
  [{ seed: '', width: 2, difficulty: 'hard' }, '2 3 1 0'],
  [
    { seed: 'wide', width: 10, height: 2, difficulty: 'easy' },
    '12 11 13 14 16 3 6 17 9 10 0 5 1 2 15 4 8 7 18 19',
  ],
  [{ seed: 'tall', width: 3, height: 6 }, '3 5 2 7 16 4 11 1 0 12 14 6 17 10 9 8 15 13'],
])('the graded seed of %j gives the same board for ever', (options, tiles) => {
  expect(scramble({ ...options, kind: 'graded' }).tiles.join(' ')).toBe(tiles);
});

test('on every size, each board is solvable and further from solved than any of the level below', () => {
  for (let width = 2; width <= 10; width++) {
    for (let height = 2; height <= 10; height++) {
      let below = 0;
      for (const difficulty of DIFFICULTIES) {
        const dealt = boards(10, { width, height, difficulty });
        const distances = dealt.map(manhattan);
        expect(dealt.every(isSolvable)).toBe(true);
        expect(Math.min(...distances), `${width}×${height} ${difficulty}`).toBeGreaterThan(below);
        below = Math.max(...distances);
      }
    }
  }
});

test.each([
  [2, 2],
  [3, 2],
  [3, 3],
  [2, 5],
])(
  'on %i×%i, the shortest solutions of a level are over a third longer than those below',
  (width, height) => {
    const [easy, normal, hard] = DIFFICULTIES.map((difficulty) =>
      mean(boards(30, { width, height, difficulty }).map((board) => solve(board).value.moves.length)),
    );
    expect(Math.min(normal / easy, hard / normal)).toBeGreaterThan(4 / 3);
  },
);

test('a hard 10×10 starts with hardly a tile at home', () => {
  const atHome = ({ tiles }) => tiles.filter((tile, cell) => tile === cell + 1).length;
  expect(mean(boards(30, { width: 10, difficulty: 'hard' }).map(atHome))).toBeLessThan(2);
});

test('an unknown kind or difficulty and an impossible size are refused', () => {
  for (const kind of ['walk', 'graded'])
    expect(() => scramble({ seed: 'a', kind, difficulty: 'random' })).toThrow(
      /easy, normal, hard, not "random"/,
    );
  expect(() => scramble({ seed: 'a', kind: 'wild' })).toThrow(/walk or graded, not "wild"/);
  expect(() => scramble({ seed: 'a', kind: 'graded', width: 1, difficulty: 'hard' })).toThrow(/2 to 10/);
});
