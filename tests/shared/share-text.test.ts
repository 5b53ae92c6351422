import { expect, test } from 'vitest';
import { makeChallengeLink, makeShareText } from '../../shared/daily/share-text.ts';
import { Language } from '../../widget/core/language.ts';
import { ENGLISH } from '../support/languages.ts';

const RESULT = {
  heading: 'Slideboard',
  moveCount: 88,
  par: 60,
  time: '1:02.5',
  splits: [22, 2, 64],
  retried: false,
  streak: 3,
  replyTo: 90,
  link: 'https://a.test/',
};

test('the text has a line of squares for each stage, and says whether it was the first solve', () => {
  expect(makeShareText(RESULT).split('\n')).toEqual([
    'Slideboard',
    'Your 90, my 88',
    '88 moves · Par: 60 · Time: 1:02.5',
    '🟨🟨 Row 1: 22',
    '🟩 Row 2: 2',
    '🟦🟦🟦🟦🟦🟦🟦 Last two rows: 64',
    'First solve · 🔥 3 days in a row',
    'https://a.test/',
  ]);
});

test.each([false, true, undefined])("with retried %s, the command's English is the widget's", (retried) => {
  const result = { ...RESULT, retried };
  expect(makeShareText(result)).toBe(makeShareText(result, new Language('en', {}).translator(ENGLISH)));
});

test("a link keeps its query and fragment, and never someone else's challenge", () => {
  const address = 'https://a.test/p?x=1&slideboard=theirs#game';
  expect(makeChallengeLink(address, 'mine')).toBe('https://a.test/p?x=1&slideboard=mine#game');
  expect(makeChallengeLink(address, undefined)).toBe('https://a.test/p?x=1#game');
});
