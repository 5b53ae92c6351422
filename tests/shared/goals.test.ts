import { expect, test } from 'vitest';
import { parseBoard, verify } from '../../shared/engine/index.ts';
import { solve } from '../../shared/solver/index.ts';

// A board that should name a goal is that goal itself, or one move from it.
test.each([
  ['1 2 3/8 4 0/7 6 5', ['snail']],
  ['1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15', ['blank-first']],
  ['1 2 3 4 5/16 17 18 19 6/15 24 0 20 7/14 23 22 21 8/13 12 11 10 9', ['snail']],
  ['0 1/2 3', ['blank-first']],
  ['1 2 3/0 5 4', ['snail']],
  ['2 1 3 4 5/6 7 8 9 0', []],
])('the unsolvable board %s is told our goal, and that it reaches %j', (text, goals) => {
  const board = parseBoard(text).value;
  for (const { error } of [solve(board), verify(board, '')]) {
    expect(error.detail).toContain('with the blank last');
    expect(error.detail.match(/blank-first|snail/g) ?? []).toEqual(goals);
  }
});
