import { type Move, opposite, toLetters } from './move.ts';
import { fail, ok, type Result } from './result.ts';

/** `blank` says where the blank goes. `tile` says where the tile goes, as speed solvers write it. */
export const NOTATIONS = ['blank', 'tile'] as const;

export type Notation = (typeof NOTATIONS)[number];

/** The longest move list that is read, once repeat counts are expanded. */
export const MAX_MOVES = 10_000;

/** A move of the blank, or the number of the tile to slide, which only a board can turn into a move. */
export type Step = Move | number;

/** A move list as people send it: text, or an array of words or tile numbers. */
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
const SEPARATORS = /(?:[\s,;:.|/\\_+·•、。–—'"`‘’“”()[\]{}-]|=>|[\p{Cf}\p{Variation_Selector}]|(?<=-)>)+/uy;
const REPEAT_SIGN = / ?[x×*] ?(?=\d)/iy;
const LIST_NUMBER = /[.)]\s*(?=[udlr←-↓])/iy;
const FULL_WIDTH = /[！-～]/g;

const HOW_TO_WRITE =
  'Write directions, such as "ULDR", "up, left" or "R2D3", or the numbers of the tiles slid, such as "12 11".';

const tooMany = (): Result<never> =>
  fail('too_large', `A move list holds at most ${MAX_MOVES} moves, with its repeat counts expanded.`);

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Where a sticky pattern's match at `at` ends, or `at` if there is none. */
function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** Whether the whole word for `move`, in any case, stands at `at`. Its first letter is known to. */
function spellsOut(move: Move, text: string, at: number): boolean {
  for (let letter = 1; letter < move.length; letter++) {
    if ((text.charCodeAt(at + letter) & ~32) !== move.charCodeAt(letter)) return false;
  }
  return true;
}

/** One pass with no backtracking: a Worker has 10 ms for a request, whatever the text. */
function scan(text: string, notation: Notation): Result<Step[]> {
  const steps: Step[] = [];
  let at = 0;
  const readNumber = (): number => {
    let value = 0;
    while (isDigit(text.charCodeAt(at))) value = value * 10 + text.charCodeAt(at++) - 48;
    return value;
  };

  while (at < text.length) {
    const code = text.codePointAt(at) as number;
    if (code === 32 || code === 44) {
      at++;
      continue;
    }
    const begin = at;
    let step: Step | undefined = DIRECTIONS.get(code);
    let count = 1;
    if (step) {
      at += code < 128 && spellsOut(step, text, at) ? step.length : code > 0xffff ? 2 : 1;
      if (text.charCodeAt(at) === 0xfe0f) at++;
      const sign = text[text[at] === ' ' ? at + 1 : at];
      if (sign === 'x' || sign === 'X' || sign === '×' || sign === '*') at = skip(REPEAT_SIGN, text, at);
      if (isDigit(text.charCodeAt(at))) count = readNumber();
      if (count === 0)
        return fail('invalid_moves', `The move at character ${begin + 1} is repeated 0 times.`);
      if (notation === 'tile') step = opposite(step);
    } else if (isDigit(code)) {
      step = readNumber();
      const afterLabel = text[at] === '.' || text[at] === ')' ? skip(LIST_NUMBER, text, at) : at;
      if (afterLabel > at) {
        at = afterLabel;
        continue;
      }
    } else {
      at = skip(SEPARATORS, text, at);
      if (at > begin) continue;
      const sign = JSON.stringify(String.fromCodePoint(code));
      return fail('invalid_moves', `${sign} at character ${at + 1} is not a move. ${HOW_TO_WRITE}`);
    }
    // "R 2" and "2 down" could mean a repeat or a tile, and a wrong guess would replay other moves.
    if (steps.length > 0 && typeof steps[0] !== typeof step) {
      return fail(
        'invalid_moves',
        `Directions and tile numbers are mixed at character ${begin + 1}. Use one or the other, and put a repeat count right after its direction: "R2".`,
      );
    }
    if (steps.length + count > MAX_MOVES) return tooMany();
    while (count-- > 0) steps.push(step);
  }
  return ok(steps);
}

/** Reads letters, words, arrows, repeat counts or tile numbers, with any usual separators. */
export function parseMoves(input: MoveInput, notation: Notation = 'blank'): Result<Step[]> {
  if (typeof input === 'string') {
    return scan(
      input.replace(FULL_WIDTH, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0)),
      notation,
    );
  }
  if (input.length > MAX_MOVES) return tooMany();
  const isTile = (item: unknown): item is number => Number.isSafeInteger(item) && (item as number) >= 0;
  if (input.every(isTile)) return ok([...input]);
  const stray = input.findIndex((item) => typeof item !== 'string' && !isTile(item));
  return stray < 0
    ? parseMoves(input.join(), notation)
    : fail('invalid_moves', `Item ${stray + 1} of the list is not a move. ${HOW_TO_WRITE}`);
}

/** Writes `ULLD` in blank notation, and the same moves as `DR2U` in tile notation. */
export function makeMoves(moves: readonly Move[], notation: Notation = 'blank'): string {
  return notation === 'blank'
    ? toLetters(moves)
    : toLetters(moves.map(opposite)).replace(/(.)\1+/g, (run, letter: string) => letter + run.length);
}
