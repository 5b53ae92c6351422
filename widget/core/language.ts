import { common } from '../strings/en/common.ts';

/** Strings by key. Those from a site or a file may be of any type. */
export type Words = Partial<Record<string, unknown>>;

/**
 * Gives the string of a key. It always knows the common keys. `{days}` stands for `values.days`.
 * `{days|one:# day|# days}` takes the form for that number's plural category, or else the last, with the number for `#`.
 */
export interface Translate<English = object> {
  (key: keyof English | keyof typeof common, values?: Record<string, string | number>): string;
  readonly locale: string;
}

/** Each is a file of `widget/strings`. */
const TRANSLATED = /^(es|fr|de|pt|ja|zh|ar)(?![a-z])/;

/** By language. A board's labels hold hundreds of numbers, and `toLocaleString` is slow for each. */
const numberFormats: Record<string, Intl.NumberFormat> = {};

/** The code of the translation for a `lang` attribute, if there is one. */
export function translationFor(lang: string): string | undefined {
  return TRANSLATED.exec(lang.trim().toLowerCase())?.[0];
}

/** The `strings` attribute: an object, or its JSON. */
export function readOwnWords(strings: unknown): Words {
  try {
    return Object(typeof strings === 'string' ? JSON.parse(strings) : strings);
  } catch {
    return {};
  }
}

/** The words that a tag speaks: the site's own first, then a translation, then English. */
export class Language {
  constructor(
    readonly locale: string,
    private readonly ownWords: Words,
    private readonly translation: Words = {},
  ) {}

  translator<English extends Words>(english?: English): Translate<English> {
    const translate = (key: keyof English, values: Record<string, string | number> = {}): string => {
      const sources: (Words | undefined)[] = [this.ownWords, this.translation, english, common];
      const text = sources.find((words) => words?.[key as string] != null)?.[key as string];
      return String(text).replace(/{(\w+)(\|[^}]*)?}/g, (slot, name: string, forms?: string) =>
        this.format(values[name] ?? slot, forms),
      );
    };
    return Object.assign(translate, { locale: this.locale });
  }

  private format(value: string | number, forms: string | undefined): string {
    if (typeof value !== 'number') return value;
    const { locale } = this;
    numberFormats[locale] ??= new Intl.NumberFormat(locale);
    const form =
      forms?.split(`|${new Intl.PluralRules(locale).select(value)}:`)[1]?.split('|')[0] ??
      forms?.split('|').pop();
    return (form ?? '#').replace('#', numberFormats[locale].format(value));
  }
}
