// The game as lines of text. Nothing here touches the terminal.

import type { Board } from '../../shared/engine/board.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { countOf } from '../../shared/text.ts';
import type { Session } from './session.ts';

interface View {
  columns: number;
  rows: number;
  colour: boolean;
  message: string;
  now: number;
}

/** Each row's cells, all as wide as the highest tile. */
function cellsOf({ width, height, tiles }: Board, label: (tile: number) => string): string[][] {
  const digits = String(tiles.length - 1).length;
  return Array.from({ length: height }, (_, row) =>
    tiles.slice(row * width, (row + 1) * width).map((tile) => label(tile).padStart(digits)),
  );
}

/** Rows that `parseBoard` reads back. */
export function plainBoard(board: Board): string {
  return cellsOf(board, (tile) => String(tile || '_'))
    .map((row) => row.join(' '))
    .join('\n');
}

function framed(rows: string[][], digits: number, ruled: boolean): string[] {
  const rule = (left: string, joint: string, right: string): string =>
    left + (rows[0] ?? []).map(() => '─'.repeat(digits + 2)).join(joint) + right;
  const body = rows.flatMap((row, at) => [
    ...(ruled && at > 0 ? [rule('├', '┼', '┤')] : []),
    `│ ${row.join(' │ ')} │`,
  ]);
  return [rule('┌', '┬', '┐'), ...body, rule('└', '┴', '┘')];
}

/** Fills lines with whole `items`, as many as fit. */
function wrap(items: string[], gap: string, columns: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)}${gap}${item}`;
    if (lines.length > 0 && longer.length <= columns) lines[lines.length - 1] = longer;
    else lines.push(item.slice(0, columns));
  }
  return lines;
}

/** The roomiest picture that fits. The frame goes first, then the list of keys and the title. */
export function picture(
  { game, title, hint }: Session,
  { columns, rows, colour, message, now }: View,
): string[] {
  const { board } = game;
  const covered = game.state === 'ready';
  const digits = String(board.tiles.length - 1).length;
  const cells = cellsOf(board, (tile) => (covered ? '?' : String(tile || '_'))).map((row, y) =>
    row.map((cell, x) =>
      colour && Number(cell) === y * board.width + x + 1 ? `\x1b[32m${cell}\x1b[39m` : cell,
    ),
  );
  const sentence = (text: string): string[] => wrap(text.split(' '), ' ', columns);
  const heading = sentence(title);
  const status = wrap([countOf(game.moveCount, 'move'), formatTime(game.elapsed(now))], '  ', columns);
  const note = sentence(message || (covered ? 'Press Enter to start.' : ''));
  const keyNames = ['Arrows/WASD slide', 'U undo', ...(hint ? ['H hint'] : []), 'R restart', 'Q quit'];
  const keys = wrap(keyNames, '   ', columns);
  const bare = cells.map((row) => row.join(' '));
  const framedWidth = board.width * (digits + 3) + 1;
  const bareWidth = board.width * (digits + 1) - 1;

  const layouts: [width: number, lines: string[]][] = [
    [framedWidth, [...heading, ...framed(cells, digits, true), ...status, ...keys]],
    [framedWidth, [...heading, ...framed(cells, digits, false), ...status, ...keys]],
    [bareWidth, [...heading, ...bare, ...status, ...keys]],
    [bareWidth, [...bare, ...status]],
  ];
  // The note has no say in the layout beyond its first line, or a hint would make the board jump.
  const fitting = layouts.find(([width, lines]) => width <= columns && lines.length < rows)?.[1];
  return (fitting ? [...fitting, ...note] : sentence('Enlarge the window, or press Q.')).slice(0, rows);
}
