// Whether an edition's colours can be read, by the contrast ratios of WCAG 2.
import { html, type TemplateResult } from 'lit';

/** The widget's own colours. */
const PAPER = { light: '#fffefb', dark: '#191a1d' };
/** On an edition's colour, the widget writes in whichever of these stands out more. */
const INKS = ['#000000', '#ffffff'];
const LEAST = { text: 4.5, button: 3 };

/** As `#rrggbb`, or undefined if the text is not a colour. */
export function readColor(typed: string): string | undefined {
  const digits = /^#?((?:[\da-f]{3}){1,2})$/.exec(typed.trim().toLowerCase())?.[1];
  return digits && `#${digits.replace(/^(.)(.)(.)$/, '$1$1$2$2$3$3')}`;
}

function luminance(color: string): number {
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
    const value = Number.parseInt(color.slice(1 + 2 * at, 3 + 2 * at), 16) / 255;
    return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  }, 0);
}

function contrast(one: string, other: string): number {
  const both = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(...both) / Math.min(...both);
}

function verdict(what: string, ratio: number, least: number): TemplateResult {
  // Rounded down, so that a ratio that fails never reads as the one that is needed.
  const figure = `${Math.floor(ratio * 10) / 10} to 1`;
  return ratio >= least
    ? html`<p class="quiet">${what}: ${figure}, which is enough.</p>`
    : html`<p class="warning">${what}: ${figure}, which is too faint. WCAG asks for ${least} to 1.</p>`;
}

export function renderContrast(accent: string | undefined, background: string | undefined): TemplateResult {
  const papers = background
    ? { 'your background': background }
    : { 'the light theme': PAPER.light, 'the dark theme': PAPER.dark };
  return html`<div id="contrast" role="status">
    ${background && verdict('Text on your background', Math.max(...INKS.map((ink) => contrast(ink, background))), LEAST.text)}
    ${accent && Object.entries(papers).map(([name, paper]) => verdict(`Buttons on ${name}`, contrast(accent, paper), LEAST.button))}
  </div>`;
}
