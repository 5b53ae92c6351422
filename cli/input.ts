// Boards and move lists come as an argument, in a file or on standard input.
import { createReadStream, existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import type { Board, Size } from '../shared/engine/board.ts';
import { parseBoard } from '../shared/engine/board-text.ts';
import { Failure, messageOf, misuse, orFail } from './failure.ts';

export const STANDARD_INPUT = '-';

/** In bytes for a file, and in characters for a line. No board or move list comes near it. */
const MAX_INPUT_LENGTH = 1024 * 1024;

/** Ends like a file's name, or begins like a path. */
const PATH = /\w\.[a-z]{2,4}$|^(\.{0,2}|~)[/\\]\w/i;

/** By the byte order mark. Text without one of these is UTF-8. */
const ENCODING_BY_MARK: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

function tooLong(name: string): Failure {
  return new Failure({
    code: 'too_large',
    detail: `${name} is far longer than a board or a move list: the limit is 1 MB.`,
  });
}

async function readAll(stream: Readable, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of stream) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > MAX_INPUT_LENGTH) break;
    }
  } catch (error) {
    throw misuse(`${name} cannot be read: ${messageOf(error)}.`);
  }
  if (length > MAX_INPUT_LENGTH) throw tooLong(name);
  const bytes = Buffer.concat(chunks);
  return new TextDecoder(ENCODING_BY_MARK[bytes.toString('hex', 0, 2)] ?? 'utf-8').decode(bytes);
}

/** The lines of standard input as they arrive. Node's readline would keep a line of any length. */
export async function* readLines(): AsyncGenerator<string> {
  let line = '';
  let afterReturn = false;
  for await (const chunk of process.stdin.setEncoding('utf8') as AsyncIterable<string>) {
    // A CRLF may arrive in two chunks.
    const pieces = (afterReturn ? chunk.replace(/^\n/, '') : chunk).split(/\r\n?|\n/);
    afterReturn = chunk.endsWith('\r');
    for (const [at, piece] of pieces.entries()) {
      if (at > 0) {
        yield line;
        line = '';
      }
      line += piece;
      if (line.length > MAX_INPUT_LENGTH) throw tooLong('A line of standard input');
    }
  }
  if (line) yield line;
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
