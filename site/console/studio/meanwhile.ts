// Telling an editor what was saved while they worked. It names nobody, as it may be their own save whose reply was lost.
import { html, type TemplateResult } from 'lit';

/** What is set, by the label of its field. */
export type Facts = Partial<Record<string, string>>;

/** These hold a picture's id, which tells an editor nothing. */
const PICTURES = ['Picture', 'Logo'];

/** The facts that differ, as they are in `after`. */
export function changesBetween(before: Facts, after: Facts): Facts {
  const changed = Object.keys({ ...before, ...after }).filter((label) => before[label] !== after[label]);
  return Object.fromEntries(changed.map((label) => [label, after[label]]));
}

export function renderChanges(what: string, changes: Facts, advice: string): TemplateResult {
  const items = Object.entries(changes).map(
    ([label, value]) =>
      html`<li>${label}: ${value ? html`<b><bdi>${PICTURES.includes(label) ? 'a new one' : value}</bdi></b>` : 'none'}</li>`,
  );
  return html`<div role="status">${
    items[0] &&
    html`<div class="warning"><p>Meanwhile, these changes to ${what} have been saved:</p><ul>${items}</ul><p>${advice}</p></div>`
  }</div>`;
}
