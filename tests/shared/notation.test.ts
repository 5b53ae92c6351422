import { expect, test } from 'vitest';
import { makeMoves, parseMoves, verify } from '../../shared/engine/index.ts';
import cases from '../fixtures/replay.json';
import { fc, moveList } from '../support/arbitraries.ts';

const board = cases[0].board;

test.each(cases)('replay: $name', ({ board, moves, notation, expect: answer }) => {
  const result = verify(board, moves, notation);
  expect(result.ok ? { solved: true, moveCount: result.value.length } : result.error).toMatchObject(answer);
});

test.each([
  'RRD',
  'r r d',
  'R2D',
  'R2 D1',
  'right, RIGHT; Down.',
  'RightRightDown',
  'R-R-D',
  'R -> R -> D',
  'R => R => D',
  'right → right → down',
  'R2→D',
  '→→↓',
  '→ → down',
  '➡️➡️⬇️',
  '➡️2⬇️',
  'R x2, D',
  'right×2 down',
  'R*2/D',
  '["right", "right", "down"]',
  "('R','R','D')",
  '“RRD”',
  '\ufeffR\r\nR\r\nD\r\n',
  'R\tR\u00a0D\u200b',
  'ＲＲ，Ｄ',
  '1. right\n2. right\n3) down',
  '１．\u3000ｒｉｇｈｔ ２）→ 3.\tD',
  'Ｒｘ２－＞Ｄ',
  'R x 2\u{e0100}🔽',
])('%j is read as right, right, down', (text) => {
  expect(parseMoves(text)).toEqual({ ok: true, value: ['RIGHT', 'RIGHT', 'DOWN'] });
});

test.each([['11 12'], ['[11, 12]'], ['11-12'], ['11 → 12'], ['１１、１２'], [[11, 12]], [['11', 12]]])(
  '%j is read as tiles',
  (input) => {
    expect(parseMoves(input, 'tile')).toEqual({ ok: true, value: [11, 12] });
  },
);

test.each([
  ['RX', /"X" at character 2/],
  ['rigth', /"i" at character 2/],
  ['R0', /0 times/],
  ['R 2', /mixed/],
  ['2 down', /mixed/],
  [['up', null], /Item 2/],
  [[11.5], /Item 1/],
  [[['up']], /Item 1/],
])('%j is refused with its cause', (input, cause) => {
  expect(parseMoves(input).error).toEqual({ code: 'invalid_moves', detail: expect.stringMatching(cause) });
});

test('10,000 moves are read and one more is not, however they are written', () => {
  for (const write of [
    (n) => 'U'.repeat(n),
    (n) => `U${n}`,
    (n) => `U${n - 1}D`,
    (n) => Array(n).fill('up'),
    (n) => '7 '.repeat(n),
  ]) {
    expect(parseMoves(write(10_000)).value).toHaveLength(10_000);
    expect(parseMoves(write(10_001)).error.code).toBe('too_large');
  }
  expect(parseMoves(`R${'9'.repeat(400)}`).error.code).toBe('too_large');
});

test('the two notations write the same moves in opposite directions', () => {
  const moves = ['UP', 'LEFT', 'LEFT', 'DOWN'];
  expect([makeMoves(moves), makeMoves(moves, 'tile')]).toEqual(['ULLD', 'DR2U']);
});

test('both notations round-trip', () => {
  fc.assert(
    fc.property(moveList, fc.constantFrom('blank', 'tile'), (moves, notation) => {
      expect(parseMoves(makeMoves(moves, notation), notation).value).toEqual(moves);
    }),
  );
});

test('a list that fails says so when the other notation would solve the board', () => {
  expect(verify(board, 'LU').error.detail).toMatch(/set notation to "tile"/);
  expect(verify(board, 'RD', 'tile').error.detail).toMatch(/set notation to "blank"/);
  expect(verify(cases[5].board, 'L2').error).toMatchObject({
    code: 'illegal_move',
    detail: expect.stringMatching(/"tile"/),
  });
  expect(verify(board, 'R').error.detail).not.toMatch(/notation/);
});

const nearMoves = fc.string({
  unit: fc.constantFrom(...'UDLRupdownleftright0123456789 ,.)x×*->→\ufe0f\ud83d'),
});

test('no input makes the parser throw, or give more than 10,000 moves', () => {
  const input = fc.oneof(nearMoves, fc.string({ unit: 'binary' }), fc.array(fc.jsonValue()));
  fc.assert(
    fc.property(input, (moves) => {
      const parsed = parseMoves(moves);
      expect(parsed.ok ? parsed.value.length <= 10_000 : parsed.error.detail.length < 300).toBe(true);
      expect(verify(board, moves)).toHaveProperty('ok');
    }),
    { numRuns: 3000 },
  );
});

// At this length a parser that backtracks would need many minutes, and so never pass.
test('no text makes the parser run long', () => {
  const long = (piece) => piece.repeat(Math.ceil(1_000_000 / piece.length));
  const texts = [
    long('-'),
    long('\n'),
    long('0'),
    long('->'),
    `1.${long('\n')}!`,
    long('\u200b '),
    `R${long(' ')}x`,
  ];
  for (const text of texts) expect(parseMoves(text)).toHaveProperty('ok');
});
