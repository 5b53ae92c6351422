// The game on a terminal's alternate screen, a key at a time.

import { on } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import { type Move, opposite } from '../../shared/engine/move.ts';
import { EXIT } from '../failure.ts';
import { harmless } from '../output.ts';
import { picture } from './picture.ts';
import { NO_HINT, now, restart, type Session, start } from './session.ts';

const TICK_MS = 100;
/** The alternate screen, no cursor, and no wrap after the last column. */
const ENTER_SCREEN = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE_SCREEN = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const CONFIRM_RESTART = 'Press R again to restart.';

/** The way that a key pushes a tile. The blank goes the other way. */
const PUSHES: Record<string, Move> = {
  up: 'UP',
  down: 'DOWN',
  left: 'LEFT',
  right: 'RIGHT',
  w: 'UP',
  s: 'DOWN',
  a: 'LEFT',
  d: 'RIGHT',
};

/** A terminal gets only the letter. These are on the same key in Russian or Ukrainian, Arabic or Persian, Greek and Hebrew. */
const SAME_KEY = {
  w: 'цصς',
  a: 'фشαש',
  s: 'ыіسσד',
  d: 'вيیδג',
  u: 'гعθו',
  z: 'яئظζז',
  h: 'рاηי',
  r: 'кقρר',
  q: 'йض',
};
const LATIN_NAMES = new Map(
  Object.entries(SAME_KEY).flatMap(([name, letters]) => [...letters].map((letter) => [letter, name])),
);

/** Takes the terminal over, and gives the way to hand it back. Any exit of the process does so too. */
function takeTerminal(): () => void {
  const { stdin, stdout } = process;
  // Raw mode sends no signal. This listener is not queued, so it works while a request or a search runs.
  const interrupt = (_: string, key: Key): void => {
    if (key.ctrl && key.name === 'c') process.exit(EXIT.interrupted);
  };
  const restore = (): void => {
    process.off('exit', restore);
    stdout.write(LEAVE_SCREEN);
    stdin.off('keypress', interrupt).setRawMode(false).pause();
  };
  process.on('exit', restore);
  emitKeypressEvents(stdin);
  stdin.setRawMode(true).on('keypress', interrupt).resume();
  stdout.write(ENTER_SCREEN);
  return restore;
}

/** Plays until the board is solved or the player leaves. */
export async function playByKeys(session: Session): Promise<void> {
  const { stdin, stdout, env } = process;
  const { game } = session;
  let message = '';
  let shown: string[] = [];
  let thinking = new AbortController();

  // Only the lines that changed are written, so a running clock costs a slow link little.
  const draw = (): void => {
    const size = { columns: stdout.columns || 80, rows: stdout.rows || 24 };
    const lines = picture(
      { ...session, title: harmless(session.title) },
      { ...size, colour: !env.NO_COLOR, message, now: now() },
    );
    const changes = Array.from({ length: Math.max(lines.length, shown.length) }, (_, row) =>
      lines[row] === shown[row] ? '' : `\x1b[${row + 1};1H\x1b[K${lines[row] ?? ''}`,
    );
    stdout.write((shown.length === 0 ? '\x1b[2J' : '') + changes.join(''));
    shown = lines;
  };
  const drawAfresh = (): void => {
    shown = [];
    draw();
  };

  const askHint = (): void => {
    const { signal } = thinking;
    message = session.hint ? 'Thinking…' : NO_HINT;
    session.hint?.(signal).then(
      (hint) => {
        if (!signal.aborted) message = hint;
      },
      // The next key cancels the search.
      () => undefined,
    );
  };

  const press = async (name: string): Promise<void> => {
    const confirmed = message === CONFIRM_RESTART;
    const push = PUSHES[name];
    message = '';
    if (game.state === 'ready') {
      if (!['return', 'enter', 'space'].includes(name)) return;
      message = 'Starting…';
      await start(session);
      message = '';
    } else if (push) game.move(opposite(push), now());
    else if (['u', 'z', 'backspace'].includes(name)) game.undo(now());
    else if (name === 'h' || name === '?') askHint();
    else if (name === 'r' && confirmed) restart(session);
    else if (name === 'r') message = CONFIRM_RESTART;
    session.afterMove?.();
  };

  const restore = takeTerminal();
  const ticker = setInterval(draw, TICK_MS);
  stdout.on('resize', drawAfresh);
  try {
    draw();
    for await (const event of on(stdin, 'keypress')) {
      const {
        sequence = '',
        name = LATIN_NAMES.get(sequence.toLowerCase()) ?? sequence,
        ctrl,
      } = event[1] as Key;
      thinking.abort();
      thinking = new AbortController();
      if (name === 'q' || name === 'escape' || (ctrl && name === 'd')) break;
      if (ctrl && name === 'l') shown = [];
      else await press(name);
      draw();
      if (game.solved) break;
    }
  } finally {
    thinking.abort();
    clearInterval(ticker);
    stdout.off('resize', drawAfresh);
    restore();
  }
}
