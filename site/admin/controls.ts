// The small parts that every tool of the operator's page is made of.
import { html, type TemplateResult } from 'lit';
import type { PlayerName } from '../../shared/contract/players.ts';
import type { LoadState } from '../../widget/core/load.ts';
import { explain } from './errors.ts';

export type Fields = Partial<Record<string, string>>;

export type OpenPlayer = (id: string) => void;

/** A handler for a form's `submit`. The fields include the button that was pressed. */
export function onSubmit(use: (fields: Fields) => void): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    use(Object.fromEntries(new FormData(event.target as HTMLFormElement, event.submitter)) as Fields);
  };
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** A row of buttons, one of which is chosen. */
export function choices<Value extends string>(
  label: string,
  values: readonly Value[],
  chosen: Value,
  choose: (value: Value) => void,
): TemplateResult {
  return html`<div class="choices" role="group" aria-label=${label}>${values.map(
    (value) =>
      html`<button aria-pressed=${value === chosen} @click=${() => choose(value)}>${capitalise(value)}</button>`,
  )}</div>`;
}

export function playerButton({ id, name }: PlayerName, open: OpenPlayer): TemplateResult {
  return html`<button class="link" @click=${() => open(id)}><bdi>${name}</bdi></button>`;
}

/** What stands in the place of something that has not loaded. */
export function renderStatus(load: LoadState, retry: () => void = () => load.reload()): TemplateResult {
  if (!load.error || load.isPending) return html`<p class="quiet">Loading…</p>`;
  const mustWait = Date.now() < load.retryAt;
  return html`<p class="row"><span class="error" role="alert">${explain(load.error)}</span>
    <button ?disabled=${mustWait} @click=${retry}>Retry</button></p>`;
}
