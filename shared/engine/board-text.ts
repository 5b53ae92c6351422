// Boards as text: `1 2 3/4 5 6/7 0 8`, and the many ways in which people save one.
import { type Board, checkBoard, MAX_SIDE, type Size } from './board.ts';
import { fail, type Result } from './result.ts';

/** Room for the largest board, with a title and notes. */
const MAX_CHARACTERS = 20_000;
const EXAMPLE = 'Write its rows like "1 2 3/4 5 6/7 0 8", with 0 or _ for the blank.';

const BLANK = /^(_+|[x.*\-–—·□]|blank)$/i;
/** Spreadsheets and NumPy write 12 as `12.0` or `1.2e+01`. */
const NUMBER = /^\d+(\.0*|(\.\d+)?e\+\d+)?$/i;
/** A spreadsheet's `#N/A` or `#REF!` is a broken cell, not a comment. */
const COMMENT = /(^|\s)#(?!N\/A|[A-Z/0]+[!?]).*|^\s*\/\/.*/;
/** Lines that only draw a table. */
const RULE = /^[\s|+:=\-\u2500-\u257f]*$/;

export function makeBoard({ width, height, tiles }: Board): string {
  return Array.from({ length: height }, (_, row) =>
    tiles.slice(row * width, (row + 1) * width).join(' '),
  ).join('/');
}

/** Reads `4`, `4x3` or `4 × 3` as width and height. Their range is for `checkSize`. */
export function parseSize(text: string): Size | undefined {
  const [, width, height = width] = /^(\d+)(?:\s*(?:[x×*,]|by)\s*(\d+))?$/i.exec(text.trim()) ?? [];
  return width ? { width: Number(width), height: Number(height) } : undefined;
}

/** A line's cells. Between commas, semicolons, tabs or bars, an empty cell is kept: it may be the blank. */
function cellsOf(line: string): string[] {
  const bare = line.replace(/["'“”‘’`()[\]{}]/g, '').replace(/[\u2502\u2503\u2551]/g, '|');
  const fields = bare.replace(/^\s*\|(.*)\|\s*$/, '$1').split(/[,;\t|、]/);
  return fields.flatMap((field) => field.trim().split(/\s+/));
}

const isCell = (cell: string): boolean => cell === '' || NUMBER.test(cell) || BLANK.test(cell);

/** A list or an object is not written out: it may be nested deeper than the stack allows. */
function cellIn(value: unknown): string {
  if (value && typeof value === 'object') return Array.isArray(value) ? '[]' : '{}';
  return String(value ?? 0).trim();
}

const tooLong = (): Result<never> =>
  fail('too_large', `This text is far longer than a board of ${MAX_SIDE}×${MAX_SIDE}.`);

const notATile = (cell: string): Result<never> =>
  fail('invalid_request', `${JSON.stringify(cell.slice(0, 20))} is not a tile. ${EXAMPLE}`);

/** After a label such as "Scramble:", the board may follow on the same line. */
function withoutLabel(line: string): string {
  const start = line.indexOf(':') + 1;
  const hasRows = /\d\D+\d/.test(line.slice(start, line.lastIndexOf('/') + 1));
  return hasRows && /\p{L}/u.test(line.slice(0, start)) ? line.slice(start) : line;
}

function linesOf(text: string): string[][] {
  return text
    .replace(/\]\s*(?:,\s*)?\[/g, '\n')
    .split(/[\r\n\u0085\u2028]+/)
    .map((line) => line.replace(COMMENT, ''))
    .filter((line) => !RULE.test(line))
    .map(withoutLabel)
    .flatMap((line) => (line.split('/').flatMap(cellsOf).every(isCell) ? line.split('/') : [line]))
    .map(cellsOf)
    .filter((cells) => cells.some(Boolean));
}

/** Settles what empty cells mean: padding if the board has a blank already, and otherwise the blank. */
function fillBlank(rows: string[][]): string[][] {
  const filled = rows.map((row) => row.filter(Boolean));
  if (filled.flat().some((cell) => BLANK.test(cell) || Number(cell) === 0)) return filled;
  const width = Math.max(...filled.map((row) => row.length));
  const margin = Math.min(...rows.map((row) => row.findIndex(Boolean)));
  // A short row with no empty cell lost its blank off the end.
  return rows.length === 1 ? rows : rows.map((row) => [...row, ''].slice(margin, margin + width));
}

function boardOf(lines: string[][], size: Size | undefined): Result<Board> {
  const rows = fillBlank(lines);
  const tiles = rows.flat().map((cell) => (NUMBER.test(cell) ? Number(cell) : 0));
  if (size) return checkBoard({ ...size, tiles });
  if (rows.length === 1 || rows.length === tiles.length) {
    const side = Math.sqrt(tiles.length);
    return Number.isInteger(side) && side > 1
      ? checkBoard({ width: side, height: side, tiles })
      : fail('invalid_request', `${tiles.length} cells make no square board. ${EXAMPLE}`);
  }
  const width = rows[0]?.length ?? 0;
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd < 0) return checkBoard({ width, height: rows.length, tiles });
  return fail('invalid_request', `Row ${odd + 1} has ${rows[odd]?.length} cells, and row 1 has ${width}.`);
}

/** The object in `text`, which may stand in a code fence and have comments or trailing commas. */
function objectIn(text: string): Record<string, unknown> | undefined {
  const braces = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  try {
    return JSON.parse(braces.replace(/("(?:[^"\\]|\\.)*"?)|\/\/.*|,(?=\s*[\]}])/g, '$1'));
  } catch {
    return undefined;
  }
}

/** A puzzle as the API gives it, or any other object with `tiles` or a `board`. */
function fromJson(text: string, size: Size | undefined): Result<Board> | undefined {
  if (!/^[^{]*\{\s*(\/\/.*[\r\n]\s*)*"\w+"\s*:/.test(text)) return undefined;
  const object = objectIn(text);
  if (!object) return fail('invalid_request', 'This JSON is broken or cut short.');
  const { board, detail } = object;
  const { tiles = board, width, height } = Object(board).tiles ? Object(board) : object;
  if (typeof tiles === 'string') return parseBoard(tiles, size);
  if (!Array.isArray(tiles)) {
    const cause =
      typeof detail === 'string' ? `It is an error: ${detail.slice(0, 300)}` : 'It has no "tiles".';
    return fail('invalid_request', `This JSON is no board. ${cause}`);
  }
  const rows = (tiles.every(Array.isArray) ? tiles : [tiles]).map((row) => row.map(cellIn));
  const stray = rows.flat().find((cell) => !isCell(cell));
  if (stray) return notATile(stray);
  if ((width ?? height) == null) return boardOf(rows, size);
  const odd = [width, height].find((side) => side != null && !NUMBER.test(cellIn(side)));
  if (odd !== undefined) {
    return fail(
      'invalid_request',
      `"width" and "height" are numbers, not ${JSON.stringify(odd).slice(0, 20)}.`,
    );
  }
  const cells = rows.flat().length;
  const [across = cells / Number(cellIn(height)), down = cells / across] = [width, height].map((side) =>
    side == null ? undefined : Number(cellIn(side)),
  );
  return boardOf([rows.flat()], { width: across, height: down });
}

/** Whether a line beside the board is a row of it with one bad cell, which would pass for a title or a note. */
function isBrokenRow(cells: string[] | undefined, { width, tiles }: Board): boolean {
  const further = cells?.filter(
    (cell) => Number(cell) >= tiles.length && Number(cell) < tiles.length + width,
  );
  return width > 2 && (further?.length ?? 0) >= width - 1 && !cells?.every(isCell);
}

/**
 * Reads rows between slashes or on lines, cells between spaces, commas, semicolons or tabs, with a title
 * above or notes below, or a puzzle in JSON. A flat list must be square, unless `size` says otherwise.
 */
export function parseBoard(input: string, size?: Size): Result<Board> {
  if (input.length > MAX_CHARACTERS) return tooLong();
  const text = input
    .replace(/(?![\t\r\n\u0085])[\p{Cf}\p{Cc}]/gu, '')
    // Sign by sign: on a whole text, the cost of normalising grows faster than its length.
    .replace(/\P{ASCII}/gu, (sign) => sign.normalize('NFKC'));
  // Normalising can turn one sign into eighteen.
  if (text.length > MAX_CHARACTERS) return tooLong();
  const json = fromJson(text, size);
  if (json) return json;

  const lines = linesOf(text);
  const isRow = lines.map((cells) => cells.every(isCell));
  const [first, last] = [isRow.indexOf(true), isRow.lastIndexOf(true)];
  const rows = lines.filter((_, at) => isRow[at]);
  const board = first < 0 ? undefined : boardOf(rows, size);
  if (board?.ok && rows.length === last - first + 1) {
    const broken = [lines[first - 1], lines[last + 1]].find((cells) => isBrokenRow(cells, board.value));
    return broken ? notATile(broken.find((cell) => !isCell(cell)) ?? '') : board;
  }

  // A first line of numbers may be a title too: a size, a date or column headings.
  const heading = rows[0]?.filter(Boolean) ?? [];
  const isHeading =
    heading.length < (rows[1]?.filter(Boolean).length ?? 0) ||
    heading.every((cell, at) => Number(cell) === at);
  const below = rows.length > 2 && isHeading ? boardOf(rows.slice(1), size) : undefined;
  if (below?.ok) return below;

  const nearRow = lines.find(
    (cells, at) =>
      !isRow[at] &&
      (first < 0 || (at > first && at < last) || cells.filter(isCell).length * 2 > cells.length),
  );
  const stray = nearRow?.find((cell) => !isCell(cell));
  if (stray) return notATile(stray);
  return board ?? fail('invalid_request', `There is no board here. ${EXAMPLE}`);
}
