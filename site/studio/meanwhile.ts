// Telling an editor what was saved by someone else while they worked.
import { html, type TemplateResult } from 'lit';

/** One thing that can be set. `identity` tells two values apart that read the same, such as two pictures. */
interface Fact {
  label: string;
  value: string;
  identity?: string | undefined;
}

/** By the name of the field. One that is left out is not set. */
export type Facts = Record<string, Fact>;

/** The facts that differ, as they are in `after`. */
export function changesBetween(before: Facts, after: Facts): Facts {
  const identify = (fact: Fact | undefined): string => fact?.identity ?? fact?.value ?? '';
  return Object.fromEntries(
    Object.entries({ ...before, ...after })
      .filter(([name]) => identify(before[name]) !== identify(after[name]))
      .map(([name, { label }]) => [name, after[name] ?? { label, value: '' }]),
  );
}

export function renderChanges(intro: string, changes: Facts, advice: string): TemplateResult {
  const facts = Object.values(changes);
  return html`<div role="status">${
    facts.length > 0
      ? html`<div class="warning meanwhile"><p>${intro}</p>
        <ul>${facts.map(({ label, value }) => html`<li>${label}: ${value ? html`<b><bdi>${value}</bdi></b>` : 'none'}</li>`)}</ul>
        <p>${advice}</p></div>`
      : ''
  }</div>`;
}
