// Whether an edition's colours can be read, by the contrast ratios of WCAG 2.
import { html, type TemplateResult } from 'lit';
import { luminance } from '../../../shared/color.ts';

/** The widget's own backgrounds. */
const PAPERS = { 'the light theme': '#fffefb', 'the dark theme': '#191a1d' };
/** On an edition's colour, the widget writes in whichever of these stands out more. */
const INKS = ['#000000', '#ffffff'];
const MIN_RATIO = { text: 4.5, button: 3 };

/** As `#rrggbb`, or undefined if the text is not a colour. */
export function readColor(typed: string = ''): string | undefined {
  const digits = /^#?((?:[\da-f]{3}){1,2})$/.exec(typed.trim().toLowerCase())?.[1];
  return digits && `#${digits.replace(/^(.)(.)(.)$/, '$1$1$2$2$3$3')}`;
}

function contrast(one: string, other: string): number {
  const both = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(...both) / Math.min(...both);
}

function verdict(what: string, ratio: number, min: number): TemplateResult {
  // Rounded down, so that a ratio that fails never reads as the one that is needed.
  const figure = `${Math.floor(ratio * 10) / 10} to 1`;
  return ratio >= min
    ? html`<p class="quiet">${what}: ${figure}, which is enough.</p>`
    : html`<p class="warning">${what}: ${figure}, which is too faint. WCAG asks for ${min} to 1.</p>`;
}

export function renderContrast(accent: string | undefined, background: string | undefined): TemplateResult {
  const papers = Object.entries(background ? { 'your background': background } : PAPERS);
  return html`<div role="status">
    ${background && verdict('Text on your background', Math.max(...INKS.map((ink) => contrast(ink, background))), MIN_RATIO.text)}
    ${accent && papers.map(([name, paper]) => verdict(`Buttons on ${name}`, contrast(accent, paper), MIN_RATIO.button))}
  </div>`;
}
