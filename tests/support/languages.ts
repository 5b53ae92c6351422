import { readdirSync } from 'node:fs';
import { inject } from 'vitest';

const codes = readdirSync('widget/strings').flatMap((file) => /^(\w\w)\.ts$/.exec(file)?.[1] ?? []);

async function importAll(suffix) {
  const read = async (code) => [code, (await import(`../../widget/strings/${code}${suffix}.ts`)).default];
  return Object.fromEntries(await Promise.all(codes.map(read)));
}

/** Every translation, by its language's code. */
export const LANGUAGES = await importAll('');

const englishFiles = readdirSync('widget/strings/en').flatMap(
  (file) => /^(?!race|teams)(\w+)/.exec(file)?.[1] ?? [],
);
export const ENGLISH = Object.assign(
  {},
  ...(await Promise.all(
    englishFiles.map(async (name) => (await import(`../../widget/strings/en/${name}.ts`))[name]),
  )),
);

/** The same for races and team games, each as `{ race, teams }`. */
export const LIVE_LANGUAGES = await importAll('-live');

/** By key, the names of a text's slots, with or without plural forms, and any stray brace. */
export const slotsIn = (words) =>
  Object.fromEntries(
    Object.entries(words).map(([key, text]) => [
      key,
      [...new Set(text.replace(/{(\w+)\|[^{}]*}/g, '{$1}').match(/{\w*}?|}/g))].sort(),
    ]),
  );

/** `npm test` lays the screens out in German, which has the longest words, and `test:slow` in the other languages. */
export const inThisRun = (all) => all.filter((code) => (code === 'de') !== Boolean(inject('isSlow')));
