import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';

/** Words on the library's list that are also given names or surnames. */
const REAL_NAMES = new Set([
  'dick',
  'dicks',
  'dickie',
  'dicker',
  'fanny',
  'semen',
  'dyke',
  'dykes',
  'negro',
  'kike',
  'cumming',
  'cummings',
  'cocker',
  'cocks',
  'bich',
  'phuc',
  'phuk',
  'nigar',
  'niger',
  'fuks',
  'titi',
  'assia',
]);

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
      if (REAL_NAMES.has(word.normalize('NFD').replace(/\p{M}/gu, ''))) return false;
      // A drawn-out last letter is no ending.
      const ending = [...after].every((letter) => match.endsWith(letter)) ? '' : after;
      return NEVER_INNOCENT.test(word) || (before === '' && ENDINGS.test(ending));
    });
  });
}
