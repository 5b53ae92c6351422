import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { MAX_SIDE, MIN_SIDE, type Size } from '../../shared/engine/board.ts';
import type { Translate } from '../core/language.ts';
import type { forms } from '../strings/en/forms.ts';

export function select<Value extends string | number>(
  label: string,
  values: readonly Value[],
  chosen: Value,
  choose: (value: Value) => void,
  name: (value: Value) => string = String,
): TemplateResult {
  const change = (event: Event): void =>
    choose(values[(event.target as HTMLSelectElement).selectedIndex] as Value);
  return html`<label><span>${label}</span><select part="input" @change=${change}>
    ${values.map((value) => html`<option .selected=${live(value === chosen)}>${name(value)}</option>`)}
  </select></label>`;
}

/** The whole numbers from `first` to `last`. */
export function range(first: number, last: number): number[] {
  return [...Array(last - first + 1).keys()].map((at) => first + at);
}

/** A board's numbers of columns and of rows. */
export function selectSize(
  t: Translate<typeof forms>,
  size: Size,
  change: (changes: Partial<Size>) => void,
): TemplateResult[] {
  return (['width', 'height'] as const).map((side) =>
    select(t(side), range(MIN_SIDE, MAX_SIDE), size[side], (length) => change({ [side]: length })),
  );
}

/** A line of text that is one part of a form. */
export function textInput(label: string, text: string, set: (text: string) => void): TemplateResult {
  return html`<label><span>${label}</span><input part="input" dir="auto" autocomplete="off" .value=${live(text)}
    @input=${(event: Event) => set((event.target as HTMLInputElement).value)}></label>`;
}

export function checkbox(label: string, checked: boolean, set: (checked: boolean) => void): TemplateResult {
  return html`<label class="check"><input type="checkbox" .checked=${checked} @change=${() => set(!checked)}>${label}</label>`;
}
