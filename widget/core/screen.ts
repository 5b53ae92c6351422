import { html, type TemplateResult } from 'lit';
import type { SlideboardElement } from './element.ts';
import styles from './screen.css';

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

/** The frame of the elements that are played together: a header, then one column or two. */
export function renderScreen(host: SlideboardElement, screen: Screen): TemplateResult {
  const { title, subtitle, corner, main, side } = screen;
  host.adopt(styles);
  return html`<header part="header">
      <div><h2 tabindex="-1">${title}</h2><p class="quiet subtitle">${subtitle}</p></div>${corner}
    </header>
    <div class="columns"><div class="main">${main}</div><div class="side">${side}</div></div>`;
}
