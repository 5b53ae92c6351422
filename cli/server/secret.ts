import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { EXIT } from '../failure.ts';
import { readText, STANDARD_INPUT } from '../input.ts';

/** Asks without an echo, or takes all of standard input where that is no terminal. */
export async function askSecret(prompt: string): Promise<string> {
  if (!process.stdin.isTTY) return readText(STANDARD_INPUT, prompt);
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: nowhere, terminal: true });
  const leave = (): never => {
    process.stderr.write('\n');
    process.exit(EXIT.interrupted);
  };
  // Ctrl-C and Ctrl-D both close the reader.
  reader.on('close', leave);
  process.stderr.write(`${prompt}: `);
  const answer = await reader.question('');
  reader.off('close', leave).close();
  process.stderr.write('\n');
  return answer;
}
