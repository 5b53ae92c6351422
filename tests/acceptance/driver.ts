import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

export const SCREEN = { width: 360, height: 740 };

export type Point = { x: number; y: number };

/** One tab of a browser with empty storage. Input goes through the browser, as a person's would. */
export interface Driver {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** The value of an expression, in the page or in its first iframe. */
  evaluate(expression: string, isInFrame: boolean): Promise<unknown>;
  /** Presses the mouse at the first point, moves it through the rest, and lets go. */
  point(path: Point[]): Promise<unknown>;
  press(key: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** The path of a program on the PATH. */
export function findProgram(...names: string[]): string {
  for (const name of names) {
    for (const folder of process.env.PATH?.split(delimiter) ?? []) {
      try {
        accessSync(join(folder, name), constants.X_OK);
        return join(folder, name);
      } catch {}
    }
  }
  throw new Error(
    `${names[0]} is not installed. On Debian, run: sudo apt-get install firefox-esr webkit2gtk-driver xvfb`,
  );
}
