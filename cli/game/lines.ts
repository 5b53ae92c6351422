// The game a line at a time: for pipes, screen readers and terminals that cannot redraw.

import type { Notation } from '../../shared/engine/notation.ts';
import { replay } from '../../shared/engine/replay.ts';
import { countOf } from '../../shared/text.ts';
import { Failure } from '../failure.ts';
import { readLines } from '../input.ts';
import { harmless, print, warn } from '../output.ts';
import { plainBoard } from './picture.ts';
import { NO_HINT, now, restart, type Session, start } from './session.ts';

/** A game keeps every move, and a pipe may never end. */
const MAX_GAME_MOVES = 1_000_000;

/** Carries a line out whole or not at all, and gives the reason if not. */
function runLine(session: Session, line: string, notation: Notation): string | undefined {
  const { game } = session;
  if (line === 'undo') return game.undo(now()) ? undefined : 'There is no move to undo.';
  if (line === 'restart') {
    restart(session);
    return undefined;
  }
  const played = replay(game.board, line, notation);
  if (!played.ok) return played.error.detail;
  for (const move of played.value.moves) game.move(move, now());
  return undefined;
}

/** Plays until the board is solved or the input ends. `quiet` keeps standard output for the result. */
export async function playByLines(session: Session, notation: Notation, quiet: boolean): Promise<void> {
  const { game } = session;
  const show = (): void => {
    if (!quiet) print(`${countOf(game.moveCount, 'move')}\n${plainBoard(game.board)}\n`);
  };
  await start(session);
  if (!quiet) {
    const words = `undo, ${session.hint ? 'hint, ' : ''}restart or quit`;
    print(
      `${harmless(session.title)}\nEach line: a tile's number, U, D, L or R for where the ${notation} goes, ${words}.\n`,
    );
  }
  show();

  let lineNumber = 0;
  // Leaving this loop closes standard input, so a writer that keeps the pipe open cannot keep the process alive.
  for await (const text of readLines()) {
    lineNumber++;
    const line = text.replace(/#.*/, '').trim().toLowerCase();
    if (line === 'quit' || line === 'q') break;
    if (line === 'hint' || line === 'h') (quiet ? warn : print)((await session.hint?.()) ?? NO_HINT);
    else if (line) {
      const refusal = runLine(session, line, notation);
      session.afterMove?.();
      if (game.solved) break;
      if (game.moveCount > MAX_GAME_MOVES) {
        throw new Failure({
          code: 'too_large',
          detail: `A game ends after ${countOf(MAX_GAME_MOVES, 'move')}.`,
        });
      }
      if (refusal) warn(`Line ${lineNumber} is skipped. ${refusal}`);
      else show();
    }
  }
}
