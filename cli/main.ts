// The `slideboard` command.
import { constants } from 'node:os';
import manifest from '../package.json' with { type: 'json' };
import { misuse, report } from './failure.ts';
import { helpFor, overview } from './help.ts';
import { print } from './output.ts';

/** Takes the arguments after the command's name, and gives the exit code. */
type Command = (args: string[]) => Promise<number>;

const COMMANDS = new Map<string, () => Promise<Command>>([
  ['play', async () => (await import('./commands/play.ts')).play],
  ['daily', async () => (await import('./commands/daily.ts')).daily],
  ['ranking', async () => (await import('./commands/ranking.ts')).ranking],
  ['draw', async () => (await import('./commands/draw.ts')).draw],
  ['scramble', async () => (await import('./commands/scramble.ts')).scramble],
  ['solve', async () => (await import('./commands/solve.ts')).solve],
  ['verify', async () => (await import('./commands/verify.ts')).verify],
  ['init', async () => (await import('./init.ts')).init],
  ['serve', async () => (await import('./serve.ts')).serve],
]);

const isHelp = (word: string): boolean => word === '--help' || word === '-h';

async function run([name = 'help', ...args]: string[]): Promise<number> {
  if (name === '--version' || name === '-v') {
    print(manifest.version);
    return 0;
  }
  if (name === 'help' || isHelp(name)) {
    print(helpFor(args[0]) ?? overview);
    return 0;
  }
  const load = COMMANDS.get(name);
  if (!load)
    throw misuse(`There is no command "${name}". Begin with one of: ${[...COMMANDS.keys()].join(', ')}.`);
  const help = args.some(isHelp) && helpFor(name);
  if (help) {
    print(help);
    return 0;
  }
  // A signal's default action skips the exit handlers that restore the terminal. `serve` has its own.
  for (const signal of name === 'serve' ? [] : (['SIGINT', 'SIGTERM', 'SIGHUP'] as const)) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return (await load())(args);
}

// A reader such as `head` may leave early. That is no fault, and must not stop a solve from being sent.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

const args = process.argv.slice(2);
process.exitCode = await run(args).catch((error: unknown) => report(error, args.includes('--json')));
