// Boards and move lists come as an argument, in a file or on standard input.
import { createReadStream, existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import type { Board, Size } from '../shared/engine/board.ts';
import { parseBoard } from '../shared/engine/board-text.ts';
import { Failure, messageOf, misuse, orFail } from './failure.ts';

export const STANDARD_INPUT = '-';

/** Far more than any board or move list, and it stops an endless stream. */
const MAX_BYTES = 1024 * 1024;

/** Ends like a file's name, or begins like a path. */
const PATH = /\w\.[a-z]{2,4}$|^(\.{0,2}|~)[/\\]\w/i;

/** UTF-8, or what Windows saves: UTF-16 with or without its mark, or a one-byte code page. */
function decode(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  const zero = bytes.indexOf(0);
  if (mark === 'fffe' || mark === 'feff' || (zero >= 0 && zero < 2)) {
    const pairs = bytes.subarray(0, bytes.length & ~1);
    return (mark === 'feff' || zero === 0 ? pairs.swap16() : pairs).toString('utf16le');
  }
  const text = bytes.toString('utf8');
  return text.includes('\ufffd') ? bytes.toString('latin1') : text;
}

async function readAll(stream: Readable, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of stream) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > MAX_BYTES) break;
    }
  } catch (error) {
    throw misuse(`${name} cannot be read: ${messageOf(error)}.`);
  }
  if (length > MAX_BYTES) {
    throw new Failure({ code: 'too_large', detail: `${name} is far longer than a board or a move list.` });
  }
  return decode(Buffer.concat(chunks));
}

/** The text that an argument stands for. With no argument it is standard input, unless that is a keyboard. */
export async function readText(argument: string | undefined, what: string): Promise<string> {
  if (argument === undefined && process.stdin.isTTY) {
    throw misuse(`Give ${what} as text, as a file or on standard input. See --help.`);
  }
  if (argument === undefined || argument === STANDARD_INPUT) return readAll(process.stdin, 'Standard input');
  if (existsSync(argument)) return readAll(createReadStream(argument), argument);
  if (PATH.test(argument) && !/\.(up|down|left)$/i.test(argument))
    throw misuse(`There is no file "${argument}".`);
  return argument;
}

export async function readBoard(argument: string | undefined, size: Size | undefined): Promise<Board> {
  return orFail(parseBoard(await readText(argument, 'a board'), size));
}

/** Words that were typed without quotes, as the one argument that was meant. */
export function joined(words: string[]): string | undefined {
  return words.length > 0 ? words.join(' ') : undefined;
}
