// Boards as text: `1 2 3/4 5 6/7 0 8`, and the many ways in which people save one.
import { type Board, checkBoard, MAX_SIDE, type Size } from './board.ts';
import { fail, type Result } from './result.ts';

/** Room for the largest board, with a title and notes. */
const MAX_CHARACTERS = 20_000;
const EXAMPLE = 'Write its rows like "1 2 3/4 5 6/7 0 8", with 0 or _ for the blank.';

const BLANK = /^(_+|[x.*\-–—·□]|blank)$/i;
const NUMBER = /^\d+(\.0+)?$/;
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

function linesOf(text: string): string[][] {
  return (
    text
      .replace(/\]\s*,?\s*\[/g, '\n')
      .split(/[\r\n\u0085\u2028]+/)
      .filter((line) => !/^\s*(#|\/\/)/.test(line) && !RULE.test(line))
      .map((line) => line.replace(/\s#.*/, ''))
      // After a label such as "Scramble:", the board may follow on the same line.
      .map((line) => line.replace(/^[^:]*\p{L}[^:]*:(?=.*\d\D+\d.*\/)/u, ''))
      .flatMap((line) => (line.split('/').flatMap(cellsOf).every(isCell) ? line.split('/') : [line]))
      .map(cellsOf)
      .filter((cells) => cells.some(Boolean))
  );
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

/** A puzzle as the API gives it, or anything else in JSON with `tiles`. */
function fromJson(text: string): Result<Board> | undefined {
  try {
    const parsed = JSON.parse(text);
    const {
      tiles,
      width = Math.sqrt(tiles.length),
      height = tiles.length / width,
    } = parsed.board?.tiles ? parsed.board : parsed;
    return Array.isArray(tiles) ? checkBoard({ width, height, tiles }) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Reads rows between slashes or on lines, cells between spaces, commas, semicolons or tabs, with a title
 * above or notes below, or a puzzle in JSON. A flat list must be square, unless `size` says otherwise.
 */
export function parseBoard(input: string, size?: Size): Result<Board> {
  if (input.length > MAX_CHARACTERS) {
    return fail('too_large', `This text is far longer than a board of ${MAX_SIDE}×${MAX_SIDE}.`);
  }
  const text = input
    .normalize('NFKC')
    .replace(/[\p{Cf}\p{Cc}]/gu, (sign) => (/[\t\r\n\u0085]/.test(sign) ? sign : ''));
  const json = fromJson(text);
  if (json) return json;

  const lines = linesOf(text);
  const isRow = lines.map((cells) => cells.every(isCell));
  const [first, last] = [isRow.indexOf(true), isRow.lastIndexOf(true)];
  const rows = lines.filter((_, at) => isRow[at]);
  const board = first < 0 ? undefined : boardOf(rows, size);
  if (board?.ok && rows.length === last - first + 1) return board;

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
  if (stray)
    return fail('invalid_request', `${JSON.stringify(stray.slice(0, 20))} is not a tile. ${EXAMPLE}`);
  return board ?? fail('invalid_request', `There is no board here. ${EXAMPLE}`);
}
