import { expect, test } from 'vitest';
import { LANGUAGES } from '../support/languages.ts';

const TRANSLATED = [
  'common',
  'account',
  'forms',
  'ranking',
  'result',
  'leagues',
  'replay',
  'practice',
  'coach',
  'guide',
  'signIn',
  'learn',
  'edition',
  'contest',
];

const files = await Promise.all(
  TRANSLATED.map(async (name) => (await import(`../../widget/strings/en/${name}.ts`))[name]),
);
const english = Object.assign({}, ...files);

const slotsIn = (words) =>
  Object.fromEntries(
    Object.entries(words).map(([key, text]) => [key, (text.match(/{\w*}?|}/g) ?? []).sort()]),
  );

test('no two English files share a key, since a translation is one flat object', () => {
  const keys = files.flatMap(Object.keys);
  expect(keys.filter((key, at) => keys.indexOf(key) !== at)).toEqual([]);
});

test.each(Object.keys(LANGUAGES))(
  '%s has every English key and no other, each with the same slots',
  (code) => {
    expect(slotsIn(LANGUAGES[code])).toEqual(slotsIn(english));
  },
);

test.each(Object.keys(LANGUAGES))('%s leaves no string empty and no sentence in English', (code) => {
  const untranslated = ([key, text]) => !text.trim() || (text === english[key] && text.includes(' '));
  expect(Object.entries(LANGUAGES[code]).filter(untranslated)).toEqual([]);
});
