// How a move list is kept for good: two bits for each move. Stored lists depend on the order of these letters.
import type { SQL, SQLWrapper } from 'drizzle-orm';
import { sql } from 'drizzle-orm';

const LETTERS = 'UDLR';

/** In hex digits, of which the packed form keeps 40 bits. That tells apart the move lists of one puzzle. */
export const PATH_LENGTH = 10;

/** In hex, since JSON cannot carry bytes. */
export function packMoves(letters: string): string {
  const whole = letters.padEnd(Math.ceil(letters.length / 4) * 4, LETTERS[0]);
  return whole.replace(/../g, ([first = '', second = '']) =>
    (4 * LETTERS.indexOf(first) + LETTERS.indexOf(second)).toString(16),
  );
}

/** The letters again, or '' if there are none. Each hex digit stands for two. */
export function unpackMoves(packed: SQLWrapper, moveCount: SQLWrapper): SQL<string> {
  // In lower case meanwhile, or the move D would be taken for a digit.
  const pairs = [...LETTERS.toLowerCase()].flatMap((first, _, all) => all.map((second) => first + second));
  const letters = pairs.reduce(
    (text, pair, digit) => sql`replace(${text}, ${digit.toString(16).toUpperCase()}, ${pair})`,
    sql`hex(${packed})`,
  );
  return sql`upper(substr(${letters}, 1, ${moveCount}))`;
}
