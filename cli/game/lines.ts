// The game a line at a time: for pipes, screen readers and terminals that cannot redraw.
import { createInterface } from 'node:readline';
import type { Notation } from '../../shared/engine/notation.ts';
import { replay } from '../../shared/engine/replay.ts';
import { count, harmless, print, warn } from '../output.ts';
import { plainBoard } from './picture.ts';
import { NO_HINT, restart, start, type Table } from './table.ts';

/** Carries a line out whole or not at all, and gives the reason if not. */
function obey(table: Table, line: string, notation: Notation): string | undefined {
  const { game } = table;
  if (line === 'undo') return game.undo(Date.now()) ? undefined : 'There is no move to undo.';
  if (line === 'restart') {
    restart(table);
    return undefined;
  }
  const played = replay(game.board, line, notation);
  if (!played.ok) return played.error.detail;
  for (const move of played.value.moves) game.move(move, Date.now());
  return undefined;
}

/** Plays until the board is solved or the input ends. `quiet` keeps standard output for the result. */
export async function playByLines(table: Table, notation: Notation, quiet: boolean): Promise<void> {
  const { game } = table;
  const show = (): void => {
    if (!quiet) print(`${count(game.moveCount, 'move')}\n${plainBoard(game.board)}\n`);
  };
  await start(table);
  if (!quiet) {
    const words = `undo, ${table.hint ? 'hint, ' : ''}restart or quit`;
    print(
      `${harmless(table.title)}\nEach line: a tile's number, U, D, L or R for where the ${notation} goes, ${words}.\n`,
    );
  }
  show();

  let lineNumber = 0;
  for await (const text of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    lineNumber++;
    const line = text.replace(/#.*/, '').trim().toLowerCase();
    if (line === 'quit' || line === 'q') break;
    if (line === 'hint' || line === 'h') (quiet ? warn : print)((await table.hint?.()) ?? NO_HINT);
    else if (line) {
      const refusal = obey(table, line, notation);
      table.afterMove?.();
      if (game.solved) break;
      if (refusal) warn(`Line ${lineNumber} is skipped. ${refusal}`);
      else show();
    }
  }
  // A writer that keeps its end of the pipe open must not keep the process alive.
  process.stdin.destroy();
}
