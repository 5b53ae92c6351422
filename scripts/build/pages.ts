import { readFileSync } from 'node:fs';
import { type Files, readFolder } from './output.ts';

/**
 * Each file of site/pages inside site/layout.html, unless it is a whole document.
 * What comes before a page's `<main>` goes in the head.
 */
export function renderPages(): Files {
  const layout = readFileSync('site/layout.html', 'utf8');
  const pages: Files = new Map();
  for (const [name, contents] of readFolder('site/pages')) {
    const [head = '', main = ''] = contents.toString().split(/(?=<main)/);
    const link = `href="/${name.replace(/(index)?\.html$/, '')}">`;
    const page = layout
      .replace('<!-- head -->', () => head.trim())
      .replace(`<a ${link}`, `<a aria-current="page" ${link}`)
      .replace('<!-- main -->', () => main.trim());
    pages.set(name, head.startsWith('<!doctype') ? contents : Buffer.from(page));
  }
  return pages;
}
