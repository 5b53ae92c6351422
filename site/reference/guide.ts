import { html, type TemplateResult } from 'lit';
import type { Route } from './document.ts';
import { renderProse } from './schema.ts';

/** The API's description. Its only Markdown is headings, numbered lists and code. A route in it becomes a link. */
export function renderGuide(markdown: string, routes: Route[]): TemplateResult[] {
  const ids = new Map(routes.map(({ method, path, operationId }) => [`${method} ${path}`, operationId]));
  const renderCode = (code: string): TemplateResult =>
    ids.has(code) ? html`<a href="#${ids.get(code)}"><code>${code}</code></a>` : html`<code>${code}</code>`;
  return markdown.split('\n\n').map((block) => {
    if (block.startsWith('## ')) return html`<h2>${block.slice('## '.length)}</h2>`;
    if (!block.startsWith('1. ')) return html`<p>${renderProse(block, renderCode)}</p>`;
    const steps = block.split(/^\d+\. /m).slice(1);
    return html`<ol>${steps.map((step) => html`<li>${renderProse(step, renderCode)}</li>`)}</ol>`;
  });
}
