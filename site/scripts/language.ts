// Puts the page into the visitor's language: the address's, the edition's, their own choice, or their browser's.
import { LANGUAGES, WORDS } from '../words.ts';

const KEY = 'slideboard:language';

function storedChoice(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Where storage is blocked, the address alone carries the choice. */
function choose(code: string): void {
  const url = new URL(location.href);
  url.searchParams.delete('lang');
  try {
    localStorage.setItem(KEY, code);
  } catch {
    url.searchParams.set('lang', code);
  }
  history.replaceState(null, '', url);
  location.reload();
}

const wishes = [
  new URLSearchParams(location.search).get('lang'),
  document.documentElement.dataset.lang,
  storedChoice(),
  ...navigator.languages,
];
const codes = wishes.map((tag) => tag?.trim().toLowerCase().split(/[-_]/)[0] ?? '');
const code = codes.find((one) => Object.hasOwn(LANGUAGES, one)) ?? 'en';

Object.assign(document.documentElement, { lang: code, dir: code === 'ar' ? 'rtl' : 'ltr' });
const words: Record<string, string> = WORDS[code] ?? {};
for (const element of document.querySelectorAll<HTMLElement>('[data-words]')) {
  const text = words[element.dataset.words ?? ''];
  if (text) element.textContent = text;
}

// A publisher's page has no menu.
const select = document.querySelector<HTMLSelectElement>('select#language');
for (const [value, name] of Object.entries(LANGUAGES))
  select?.add(Object.assign(new Option(name, value, false, value === code), { lang: value }));
select?.addEventListener('change', () => choose(select.value));
