import { html, type TemplateResult } from 'lit';

export interface Screen {
  title: string;
  subtitle: unknown;
  /** A button in the corner. */
  corner?: unknown;
  /** The board, and what belongs around it. */
  main: unknown;
  /** Under the board, or beside it where there is room. */
  side?: unknown;
}

export function renderScreen({ title, subtitle, corner, main, side }: Screen): TemplateResult {
  return html`<header part="header">
      <div><h2 tabindex="-1">${title}</h2><p class="quiet subtitle">${subtitle}</p></div>${corner}
    </header>
    <div class="race"><div class="main">${main}</div><div class="side">${side}</div></div>`;
}
