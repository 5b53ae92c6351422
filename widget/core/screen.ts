import { html, type TemplateResult } from 'lit';
import { header } from './controls.ts';

interface Screen {
  title: string;
  subtitle: unknown;
  /** A button in the corner. */
  corner?: unknown;
  /** The board, and what belongs around it. */
  main: unknown;
  /** Under the board, or beside it where there is room. */
  side?: unknown;
}

/** The layout of races and team games: a header, then one column or two. It needs `screen.css`. */
export function screen({ title, subtitle, corner, main, side }: Screen): TemplateResult {
  return html`${header(title, subtitle, corner)}
    <div class="columns"><div class="main">${main}</div><div class="side">${side}</div></div>`;
}
