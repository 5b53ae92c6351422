import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';

/** Given names and surnames that the library matches. `npm run bench -- names` lists those still refused. */
const REAL_NAMES = new Set(
  `abbo abbos annal assia bich cocke cocker cocks cuming cumming cummings danals dick dicker dickes dickie
  dicks dicky dildora dyke dykes fager fagin fanny fecker focks fu fuks ganal hooker kanal kanaly kike
  kiker negro nigar niger phuc phuk rannals rappe semen semmens sluter titi`.split(/\s+/),
);

/** Offensive even inside a longer word, when spelled just so. */
const NEVER_INNOCENT = /fuck|nigger|faggot|bitch|whore|asshole|bullshit|blowjob|dildo|porno/;

/** What turns a listed word into another insult, rather than into somebody's name. */
const ENDINGS = /^(e?s|z|e?rs?|ed|ing?|t?y|heads?|holes?|face|bag|suckers?)?$/;

const matcher = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });

/**
 * `obscenity` sees through disguises but matches inside words, which refuses Fukuda, Analía, Shital and
 * Dickson. So a match counts only if it makes up a word. The operator can rename whoever slips through.
 */
export function isOffensive(name: string): boolean {
  const spaced = name.normalize('NFKC').replace(/(?<=\p{Ll})(?=\p{Lu})|_|(?<=\p{L})(?=\d+$)/gu, ' ');
  return [name.normalize('NFKC'), spaced].some((spelling) => {
    const text = spelling.toLowerCase();
    return matcher.getAllMatches(text).some(({ startIndex, endIndex }) => {
      const match = text.slice(startIndex, endIndex + 1);
      const before = /\p{L}*$/u.exec(text.slice(0, startIndex))?.[0] ?? '';
      const after = /^\p{L}*/u.exec(text.slice(endIndex + 1))?.[0] ?? '';
      const word = before + match + after;
      // Digits can stand for letters, as in "sh1t", but 455 by itself is a number.
      if (/^\d+$/.test(word)) return false;
      if (REAL_NAMES.has(word.normalize('NFD').replace(/\p{M}/gu, ''))) return false;
      // A drawn-out last letter is no ending.
      const ending = [...after].every((letter) => match.endsWith(letter)) ? '' : after;
      return NEVER_INNOCENT.test(word) || (before === '' && ENDINGS.test(ending));
    });
  });
}
