import type { Game } from '../../shared/engine/game.ts';
import { NOTATIONS, type Notation } from '../../shared/engine/notation.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { countOf } from '../../shared/text.ts';
import { choice } from '../options.ts';
import { canRedraw } from '../output.ts';
import { playByKeys } from './keyboard.ts';
import { playByLines } from './lines.ts';
import { plainBoard } from './picture.ts';
import { now, type Session } from './session.ts';

export const GAME_OPTIONS = { notation: 'string', plain: 'boolean' } as const;

interface Controls {
  notation: Notation;
  /** Plays until the board is solved or the player leaves. */
  playGame: (session: Session) => Promise<void>;
}

/** Keys on a terminal, and lines everywhere else. */
export function controlsFor(options: { notation?: string; plain?: boolean; json?: boolean }): Controls {
  const notation = choice('--notation', options.notation, NOTATIONS) ?? 'blank';
  const byKeys = process.stdin.isTTY && canRedraw(process.stdout) && !options.plain;
  return {
    notation,
    playGame: (session) =>
      byKeys ? playByKeys(session) : playByLines(session, notation, options.json === true),
  };
}

export function victory(game: Game): string {
  const time = formatTime(game.elapsed(now()));
  return `${plainBoard(game.board)}\n\nSolved in ${countOf(game.moveCount, 'move')} and ${time}.`;
}
