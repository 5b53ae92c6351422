import { readFileSync } from 'node:fs';
import { type Files, readFolder } from './output.ts';

/** By the key of their words: the address and the English. A wide screen has them in the masthead, a phone in its menu. */
const PLAYERS_PAGES = {
  today: ['/', 'Today'],
  learn: ['/learn', 'Learn'],
  practice: ['/practice', 'Practice'],
  race: ['/race', 'Race'],
  teams: ['/teams', 'Teams'],
  rankings: ['/rankings', 'Rankings'],
  archive: ['/archive', 'Archive'],
};

/**
 * Each file of site/pages inside site/layout.html, unless it is a whole document.
 * What comes before a page's `<main>` goes in the head.
 */
export function renderPages(): Files {
  const links = Object.entries(PLAYERS_PAGES).map(
    ([key, [href, text]]) => `<a href="${href}" data-words="${key}">${text}</a>`,
  );
  const layout = readFileSync('site/layout.html', 'utf8').replaceAll(
    "<!-- players' pages -->",
    links.join(''),
  );
  const pages: Files = new Map();
  for (const [name, contents] of readFolder('site/pages')) {
    const [head = '', main = ''] = contents.toString().split(/(?=<main)/);
    const link = `href="/${name.replace(/(index)?\.html$/, '')}"`;
    const page = layout
      .replace('<!-- head -->', () => head.trim())
      .replaceAll(`<a ${link}`, `<a aria-current="page" ${link}`)
      .replace('<!-- main -->', () => main.trim());
    pages.set(name, head.startsWith('<!doctype') ? contents : Buffer.from(page));
  }
  return pages;
}
