import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { DeployError } from './error.ts';
import { machineTimeZone, parseTimeZone } from './time-zone.ts';

/** Some CI runners leave standard input open and never write to it. */
const PIPE_WAIT_MS = 3000;

async function nextLine(lines: AsyncIterator<string>): Promise<string | undefined> {
  const line = lines.next().then((next) => (next.done ? undefined : next.value));
  if (process.stdin.isTTY) return line;
  const answer = await Promise.race([line, sleep(PIPE_WAIT_MS, undefined, { ref: false })]);
  // A terminal echoes the end of the line; a pipe does not.
  console.log(answer ?? '');
  return answer;
}

/** Asks until the answer is a zone. With nobody to ask, only a remembered zone will do. */
export async function askTimeZone(remembered: string | undefined): Promise<string> {
  const suggested = remembered ?? machineTimeZone();
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();
  try {
    for (let refused = false; ; refused = true) {
      process.stdout.write(`In which time zone does the day turn at midnight? [${suggested}] `);
      const answer = await nextLine(lines);
      if (answer === undefined) {
        if (remembered && !refused && !process.stdin.isTTY) return remembered;
        throw new DeployError(
          'No time zone was given. Name one: npm run deploy -- --time-zone Europe/Berlin',
        );
      }
      if (answer.trim() === '') return suggested;
      const parsed = parseTimeZone(answer);
      if (parsed.ok) return parsed.zone;
      console.log(parsed.problem);
    }
  } finally {
    input.close();
    // An open pipe would keep the process alive. A terminal is still needed, by wrangler.
    if (!process.stdin.isTTY) process.stdin.destroy();
  }
}
