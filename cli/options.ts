import { parseArgs } from 'node:util';
import { checkSize, type Size } from '../shared/engine/board.ts';
import { parseSize } from '../shared/engine/board-text.ts';
import { misuse, orFail } from './failure.ts';

type Kinds = Record<string, 'string' | 'boolean'>;
type Values<Options extends Kinds> = {
  [Name in keyof Options]?: Options[Name] extends 'string' ? string : boolean;
} & { json?: boolean };

/** Splits a command's arguments into its options, `--json` among them, and up to `maxWords` others. */
export function readArguments<const Options extends Kinds>(
  args: string[],
  kinds: Options,
  maxWords: number = Infinity,
): { options: Values<Options>; words: string[] } {
  const known = new Map(Object.entries<Kinds[string]>({ ...kinds, json: 'boolean' }));
  // Strict mode would take a board such as "- 1/3 2" for options, and its messages are for programmers.
  const { tokens } = parseArgs({
    args: args.map((arg) => (/^-[^-a-z]/i.test(arg) ? 'word' : arg)),
    options: Object.fromEntries([...known].map(([name, type]) => [name, { type }])),
    strict: false,
    tokens: true,
  });
  const options: Record<string, string | boolean> = {};
  const words: string[] = [];
  for (const token of tokens) {
    if (token.kind === 'positional') words.push(args[token.index] as string);
    if (token.kind !== 'option') continue;
    const { name, rawName, index, inlineValue } = token;
    const kind = known.get(name);
    if (!kind)
      throw misuse(`There is no option ${rawName}. This command takes --${[...known.keys()].join(', --')}.`);
    const value = inlineValue === false ? args[index + 1] : token.value;
    if (kind === 'boolean' && value !== undefined) throw misuse(`${rawName} takes no value.`);
    if (kind === 'string' && (value === undefined || (!inlineValue && /^--[a-z]/.test(value)))) {
      throw misuse(`${rawName} needs a value.`);
    }
    options[name] = value ?? true;
  }
  if (words.length > maxWords) throw misuse(`"${words[maxWords]}" is not expected here. See --help.`);
  return { options: options as Values<Options>, words };
}

/** One of `words`, in any letter case. */
export function choice<Word extends string>(
  name: string,
  text: string | undefined,
  words: readonly Word[],
): Word | undefined {
  if (text === undefined) return undefined;
  const word = words.find((word) => word === text.trim().toLowerCase());
  if (!word) throw misuse(`${name} must be one of ${words.join(', ')}, not "${text}".`);
  return word;
}

export function wholeNumber(name: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const number = Number(text.replace(/[,_](?=\d{3})/g, ''));
  if (Number.isSafeInteger(number) && number > 0) return number;
  throw misuse(`${name} must be a whole number above 0, not "${text}".`);
}

export function sizeOf(text: string | undefined): Size | undefined {
  if (text === undefined) return undefined;
  const size = parseSize(text);
  if (!size) throw misuse(`--size is one number or two, such as 4 or 5x3, not "${text}".`);
  return orFail(checkSize(size));
}
