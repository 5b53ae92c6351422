import { expect, test } from 'vitest';
import { withoutLoops } from '../../shared/engine/loops.ts';
import { fromLetters, MOVES, reversed, toLetters } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { seeded } from '../../shared/engine/random.ts';
import { scramble, scrambleWalk } from '../../shared/engine/scramble.ts';
import { assess, solve } from '../../shared/solver/index.ts';
import { coachedMoves } from '../support/learner.ts';
import { bottomRowFirst, leftColumnFirst, withLoops } from '../support/other-solvers.ts';
import { solveWeighted } from '../support/weighted-search.ts';

const SILENT = { machineLike: false, reasons: [] };

function solved(count, options) {
  return Array.from({ length: count }, (_, at) => {
    const board = scramble({ seed: `assess ${at}`, ...options });
    const shortest = solve(board).value.moves;
    return { board, shortest, optimal: shortest.length };
  });
}

const walks = solved(30, { difficulty: 'hard' });
const hard = walks.filter(({ optimal }) => optimal >= 40);

test('a shortest solution of a hard board is machine-like, however it is padded with loops', () => {
  const draw = seeded('loops');
  expect(hard.length).toBeGreaterThan(15);
  for (const { board, shortest, optimal } of hard) {
    const plain = assess(board, toLetters(shortest), optimal);
    expect(plain.reasons[0]).toContain(`No solution is shorter than these ${optimal} moves.`);
    const padded = withLoops(board, shortest, draw);
    const { machineLike, reasons } = assess(board, toLetters(padded), optimal);
    expect([machineLike, reasons[1]]).toEqual([true, plain.reasons[0]]);
    expect(reasons[0]).toContain(`The ${padded.length - optimal} moves`);
  }
});

test('a loop that runs back over the last moves is cut whole', () => {
  const board = { width: 3, height: 3, tiles: [0, 1, 2, 3, 4, 5, 6, 7, 8] };
  const cut = (letters) => toLetters(withoutLoops(board, fromLetters(letters)));
  expect(cut(`RD${'ULDR'.repeat(3)}D`)).toBe('RDD');
  expect(cut('RDUL')).toBe('');
});

test('a random walk without its loops ends where it did, and passes no position twice', () => {
  const draw = seeded('walks');
  for (const side of [2, 3, 4, 10]) {
    const board = scramble({ seed: 'walks', width: side });
    const [walker, follower] = [Puzzle.from(board), Puzzle.from(board)];
    const walk = Array.from({ length: 5000 }, () => MOVES[draw(4)]).filter((move) => walker.move(move));
    const passed = withoutLoops(board, walk).map((move) => follower.move(move) && `${follower.tiles}`);
    expect(follower.tiles).toEqual(walker.tiles);
    expect(new Set([false, `${board.tiles}`, ...passed]).size).toBe(passed.length + 2);
  }
});

test('most solves of a weighted search are machine-like', () => {
  const flagged = hard.filter(
    ({ board, optimal }) => assess(board, toLetters(solveWeighted(board, 5)), optimal).machineLike,
  );
  expect(flagged.length).toBeGreaterThan(hard.length / 2);
});

test('without the shortest length, a search on 5×5 is still seen', () => {
  const board = scramble({ seed: 'assess', width: 5, difficulty: 'hard', kind: 'graded' });
  expect(assess(board, toLetters(solveWeighted(board, 10)), null).reasons).toEqual([
    expect.stringMatching(/^Neither the top row .* until move \d+ of \d+, with only \d+%/),
  ]);
});

test.each([coachedMoves, leftColumnFirst, bottomRowFirst])('solving line by line is not: %o', (method) => {
  for (const { board, optimal } of hard) {
    const letters = toLetters(method(board));
    expect([assess(board, letters, optimal), assess(board, letters, null)]).toEqual([SILENT, SILENT]);
  }
});

test('on an easy board even the shortest way is not', () => {
  const easy = [...walks, ...solved(10, { width: 3 }), ...solved(10, { difficulty: 'easy' })];
  for (const { board, shortest, optimal } of easy.filter(({ optimal }) => optimal < 40)) {
    const letters = toLetters(shortest);
    expect([assess(board, letters, optimal), assess(board, letters, null)]).toEqual([SILENT, SILENT]);
  }
  // Anyone can trace a short walk back across a large board.
  const { board, walk } = scrambleWalk({ seed: 'assess', width: 10, difficulty: 'hard' });
  expect(assess(board, toLetters(reversed(walk)), null)).toEqual(SILENT);
});

test('bad input is not machine-like, and comes back with its fault', () => {
  const board = { width: 3, height: 3, tiles: [1, 2, 3, 4, 5, 6, 0, 7, 8] };
  for (const [code, ...input] of [
    ['illegal_move', board, 'L', 2],
    ['not_solved', board, 'R', 2],
    ['invalid_moves', board, 'R?', 2],
    ['invalid_request', { ...board, width: 4 }, 'RR', 2],
    ['invalid_request', board, 'RR', 4],
    ['invalid_request', board, 'RR', Number.NaN],
  ])
    expect(assess(...input)).toMatchObject({ ...SILENT, error: { code } });
});
