import { common } from '../strings/en/common.ts';
import type { SlideboardElement } from './element.ts';
import { Remote } from './remote.ts';

type Words = Partial<Record<string, unknown>>;

/** Each is a file of `widget/languages`. */
const LANGUAGES = /^(es|fr|de|pt|ja|zh|ar)(?![a-z])/;

/** By language. A board's labels hold hundreds of numbers, and `toLocaleString` is slow for each. */
const numbers: Record<string, Intl.NumberFormat> = {};

function readOverrides(strings: unknown): Words {
  try {
    return Object(typeof strings === 'string' ? JSON.parse(strings) : strings);
  } catch {
    return {};
  }
}

/** An element's language, and the words of it: the site's own first, then a translation, then English. */
export class Speech {
  locale = 'en';
  private overrides: Words = {};
  private translation: Words | undefined;
  private readonly remote: Remote<{ default: Words }>;

  constructor(private readonly host: SlideboardElement) {
    this.remote = new Remote(host);
  }

  /** Before each render. Gives true while the language is on its way. If it never comes, English stands in. */
  update(): boolean {
    const { host, remote } = this;
    const tag = (host.closest('[lang]') ?? document.documentElement).getAttribute('lang') ?? '';
    const code = host.translated ? LANGUAGES.exec(tag.trim().toLowerCase())?.[0] : undefined;
    this.translation = code
      ? remote.get(code, (attempt) => import(host.fileUrl(code, attempt)))?.default
      : undefined;
    this.locale = (this.translation && code) || 'en';
    this.overrides = readOverrides(host.strings);
    return !!code && remote.early;
  }

  spell(value: string | number): string {
    if (typeof value !== 'number') return value;
    const { locale } = this;
    numbers[locale] ??= new Intl.NumberFormat(locale);
    return numbers[locale].format(value);
  }

  say(key: string, english: Words = {}): string {
    return String(this.overrides[key] ?? this.translation?.[key] ?? english[key] ?? (common as Words)[key]);
  }
}
