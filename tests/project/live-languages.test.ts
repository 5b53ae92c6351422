import { describe, expect, test } from 'vitest';
import { account } from '../../widget/strings/en/account.ts';
import { common } from '../../widget/strings/en/common.ts';
import { forms } from '../../widget/strings/en/forms.ts';
import { race } from '../../widget/strings/en/race.ts';
import { replay } from '../../widget/strings/en/replay.ts';
import { teams } from '../../widget/strings/en/teams.ts';
import { LIVE_LANGUAGES, slotsIn } from '../support/languages.ts';

describe.each(Object.entries({ race, teams }))('the words of %s', (part, english) => {
  test('share no key with those that its tag also shows, which they would hide', () => {
    const shared = { ...common, ...account, ...forms, ...replay };
    expect(Object.keys(english).filter((key) => key in shared)).toEqual([]);
  });

  test('never say “master”', () => {
    expect(Object.values(english).filter((text) => /master/i.test(text))).toEqual([]);
  });

  test.each(Object.keys(LIVE_LANGUAGES))(
    'are all in %s, with the same slots and no English sentence',
    (code) => {
      const words = LIVE_LANGUAGES[code][part];
      const untranslated = ([key, text]) =>
        !text.trim() || (text === english[key] && /[a-z] [a-z]/i.test(text));
      expect(slotsIn(words)).toEqual(slotsIn(english));
      expect(Object.entries(words).filter(untranslated)).toEqual([]);
    },
  );
});
