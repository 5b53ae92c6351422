import { type Move, opposite, toLetters } from './move.ts';
import { fail, ok, type Result } from './result.ts';

/** `blank` says where the blank goes. `tile` says where the tile goes, as speed solvers write it. */
export const NOTATIONS = ['blank', 'tile'] as const;

/**
 * Whether a move says where the `blank` goes, or where the `tile` goes.
 *
 * @example
 * const notation: Notation = 'tile';
 * parseMoves('L', notation); // => { ok: true, value: ['RIGHT'] }
 */
export type Notation = (typeof NOTATIONS)[number];

/** The longest move list that is read, once repeat counts are expanded. */
export const MAX_MOVES = 10_000;

/**
 * A move of the blank, or the number of the tile to slide, which only a board can turn into a move.
 *
 * @example
 * const steps: Step[] = ['UP', 7];
 */
export type Step = Move | number;

/**
 * A move list as people send it: text, or an array of words or tile numbers.
 *
 * @example
 * const inputs: MoveInput[] = ['R2', ['right', 'right'], [7, 8]];
 */
export type MoveInput = string | readonly unknown[];

const SPELLINGS: Record<Move, string> = {
  UP: 'uU↑⬆⇧▲🔼',
  DOWN: 'dD↓⬇⇩▼🔽',
  LEFT: 'lL←⬅⇦◀',
  RIGHT: 'rR→➡⇨▶⮕',
};

const DIRECTIONS = /* @__PURE__ */ (() =>
  new Map(
    Object.entries(SPELLINGS).flatMap(([move, signs]) =>
      [...signs].map((sign) => [sign.codePointAt(0), move as Move] as const),
    ),
  ))();

/** Spaces, punctuation, and the invisible characters that travel with pasted text and emoji. */
const SEPARATOR = /[\s,;:.|/\\_+·•、。–—'"`‘’“”()[\]{}\p{Cf}\p{Variation_Selector}-]/u;

/** The separators met so far. Asking the pattern at each one would be the dearest step of a long list. */
const separators = new Set<number>();

/** In "up → left → down" or "12 → 11", where it stands between every two moves, the arrow means "then". */
const CHAINED = /^\s*\w+(?:\s*→\s*\w+)+\s*$/;

const SPACE = 0x20;
const BRACKET = 0x29;
const STAR = 0x2a;
const COMMA = 0x2c;
const HYPHEN = 0x2d;
const DOT = 0x2e;
const EQUALS = 0x3d;
const GREATER = 0x3e;
const CAPITAL_X = 0x58;
const SMALL_X = 0x78;
const TIMES = 0xd7;
const EMOJI_STYLE = 0xfe0f;
const HIGH_SURROGATES = 0xd800 >> 10;

const HOW_TO_WRITE =
  'Write directions, such as "ULDR", "up, left" or "R2D3", or the numbers of the tiles slid, such as "12 11".';

const tooMany = (): Result<never> =>
  fail('too_large', `A move list holds at most ${MAX_MOVES} moves, with its repeat counts expanded.`);

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isPlainSpace = (code: number): boolean => code === SPACE || (code >= 9 && code <= 13);
const isPlainArrow = (code: number): boolean => code >= 0x2190 && code <= 0x2193;

/** The text's code units, with full-width forms as their ASCII twins, and zeros after it to look ahead into. */
function toCodes(text: string): Uint16Array {
  const codes = new Uint16Array(text.length + 'RIGHT'.length);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    codes[at] = code > 0xff00 && code < 0xff5f ? code - 0xfee0 : code;
  }
  return codes;
}

function isSeparator(code: number): boolean {
  if (separators.has(code)) return true;
  if (!SEPARATOR.test(String.fromCodePoint(code))) return false;
  separators.add(code);
  return true;
}

/** Whether the whole word for `move`, in any case, stands at `at`. Its first letter is known to. */
function spellsOut(move: Move, codes: Uint16Array, at: number): boolean {
  for (let letter = 1; letter < move.length; letter++) {
    if (((codes[at + letter] as number) & ~32) !== move.charCodeAt(letter)) return false;
  }
  return true;
}

/** Past an `x`, `×` or `*` that leads to a number, and a space on either side of it. Otherwise `at`. */
function skipRepeatSign(codes: Uint16Array, at: number): number {
  let end = codes[at] === SPACE ? at + 1 : at;
  const sign = codes[end++];
  if (sign !== SMALL_X && sign !== CAPITAL_X && sign !== TIMES && sign !== STAR) return at;
  if (codes[end] === SPACE) end++;
  return isDigit(codes[end] as number) ? end : at;
}

/** Whether the number that ends at `at` only labels a direction, as in "1. up" or "2) ←". */
function endsLabel(codes: Uint16Array, at: number): boolean {
  if (codes[at] !== DOT && codes[at] !== BRACKET) return false;
  for (let next = at + 1; ; next++) {
    const code = codes[next] as number;
    if (isPlainSpace(code)) continue;
    if (code < 128 || isPlainArrow(code)) return DIRECTIONS.has(code);
    if (String.fromCharCode(code).trim()) return false;
  }
}

/** One pass with no backtracking: a Worker has 10 ms for a request, whatever the text. */
function scan(text: string, notation: Notation): Result<Step[]> {
  const codes = toCodes(text);
  const steps: Step[] = [];
  let at = 0;

  while (at < text.length) {
    const begin = at;
    let code = codes[at] as number;
    if (isPlainSpace(code) || code === COMMA) {
      at++;
      continue;
    }
    if (code >> 10 === HIGH_SURROGATES) code = text.codePointAt(at) as number;
    const width = code > 0xffff ? 2 : 1;
    const move = DIRECTIONS.get(code);
    if (move) {
      at += code < 128 && spellsOut(move, codes, at) ? move.length : width;
      if (codes[at] === EMOJI_STYLE) at++;
      at = skipRepeatSign(codes, at);
    } else if (!isDigit(code)) {
      const isArrowHead = code === GREATER && codes[at - 1] === HYPHEN;
      if (code === EQUALS && codes[at + 1] === GREATER) at += 2;
      else if (isArrowHead || isSeparator(code)) at += width;
      else {
        const sign = JSON.stringify(String.fromCodePoint(code));
        return fail('invalid_moves', `${sign} at character ${at + 1} is not a move. ${HOW_TO_WRITE}`);
      }
      continue;
    }

    // A repeat count after a direction; by itself a tile, or the label of a list's item.
    const digitsAt = at;
    let number = 0;
    while (isDigit(codes[at] as number)) number = number * 10 + (codes[at++] as number) - 48;
    let count = move && at > digitsAt ? number : 1;
    if (count === 0) return fail('invalid_moves', `The move at character ${begin + 1} is repeated 0 times.`);
    if (!move && endsLabel(codes, at)) continue;
    // "R 2" and "2 down" could mean a repeat or a tile, and a wrong guess would replay other moves.
    if (steps.length > 0 && (typeof steps[0] === 'number') !== !move) {
      return fail(
        'invalid_moves',
        `Directions and tile numbers are mixed at character ${begin + 1}. Use one or the other, and put a repeat count right after its direction: "R2".`,
      );
    }
    if (steps.length + count > MAX_MOVES) return tooMany();
    const step = move && notation === 'tile' ? opposite(move) : (move ?? number);
    while (count-- > 0) steps.push(step);
  }
  return ok(steps);
}

/**
 * Reads letters, words, arrows, repeat counts or tile numbers, with any usual separators.
 *
 * @example
 * parseMoves('up, L2'); // => { ok: true, value: ['UP', 'LEFT', 'LEFT'] }
 */
export function parseMoves(input: MoveInput, notation: Notation = 'blank'): Result<Step[]> {
  if (typeof input === 'string')
    return scan(CHAINED.test(input) ? input.replaceAll('→', ' ') : input, notation);
  if (input.length > MAX_MOVES) return tooMany();
  const isTile = (item: unknown): item is number => Number.isSafeInteger(item) && (item as number) >= 0;
  if (input.every(isTile)) return ok([...input]);
  const stray = input.findIndex((item) => typeof item !== 'string' && !isTile(item));
  return stray < 0
    ? scan(input.join(), notation)
    : fail('invalid_moves', `Item ${stray + 1} of the list is not a move. ${HOW_TO_WRITE}`);
}

/**
 * Writes moves as text, a letter each. Tile notation also counts repeats.
 *
 * @example
 * makeMoves(['UP', 'LEFT', 'LEFT']); // => 'ULL'
 * makeMoves(['UP', 'LEFT', 'LEFT'], 'tile'); // => 'DR2'
 */
export function makeMoves(moves: readonly Move[], notation: Notation = 'blank'): string {
  return notation === 'blank'
    ? toLetters(moves)
    : toLetters(moves.map(opposite)).replace(/(.)\1+/g, (run, letter: string) => letter + run.length);
}
