import { readChoice, readText } from '../tags/attributes.ts';

/** An attribute as the site wrote it, and the words that it may be. */
export type WordAttribute = [name: string, value: unknown, words: readonly string[]];

/** For the site's owner, in English: a misspelt word would otherwise show another ranking than the one meant. */
export function findMistake(attributes: WordAttribute[]): string | undefined {
  for (const [name, value, words] of attributes) {
    const text = readText(value);
    if (text && !readChoice(text, words)) return `${name}="${text}" is not one of: ${words.join(', ')}.`;
  }
  return undefined;
}
