// The form fields that the studio's tools share.
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { MAX_EDITION_SIDE, MIN_EDITION_SIDE, PICTURE_TYPES } from '../../shared/contract/edition-limits.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { copy } from '../../widget/core/clipboard.ts';
import { capitalise } from '../admin/controls.ts';
import type { Session } from '../admin/session.ts';

export interface BoardChoice {
  width: number;
  height: number;
  difficulty: Difficulty;
}

type Use<Value> = (value: Value) => void;
type Option = readonly [value: string, label: string];

interface TextOptions {
  longest?: number;
  placeholder?: string;
  list?: string;
  required?: boolean;
}

const SIDES = Array.from({ length: MAX_EDITION_SIDE - MIN_EDITION_SIDE + 1 }, (_, at): Option => {
  const side = String(MIN_EDITION_SIDE + at);
  return [side, side];
});
const LEVELS = DIFFICULTIES.map((level): Option => [level, capitalise(level)]);

export function onValue(use: Use<string>): (event: Event) => void {
  return (event) => use((event.target as HTMLInputElement).value);
}

/** Too long a text is refused when the form is sent. `maxlength` would cut a pasted one off without a word. */
export function textField(
  label: string,
  value: string,
  use: Use<string>,
  options: TextOptions = {},
): TemplateResult {
  const { longest, placeholder, list, required } = options;
  const isTooLong = longest !== undefined && value.length > longest;
  return html`<label>${label}<input dir="auto" autocomplete="off" .value=${live(value)} @input=${onValue(use)}
      pattern=${isTooLong ? '.{0}' : nothing} title=${isTooLong ? `At most ${longest} characters` : nothing}
      placeholder=${placeholder ?? nothing} list=${list ?? nothing} ?required=${required}>
    ${isTooLong ? html`<span class="error">This has ${value.length} characters. The most is ${longest}.</span>` : ''}</label>`;
}

export function selectField(
  label: string,
  options: readonly Option[],
  chosen: string,
  use: Use<string>,
): TemplateResult {
  return html`<label>${label}<select @change=${onValue(use)}>${options.map(
    ([value, text]) => html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
  )}</select></label>`;
}

export function boardFields(
  { width, height, difficulty }: BoardChoice,
  use: Use<Partial<BoardChoice>>,
): TemplateResult {
  return html`<div class="board-choice">
    ${selectField('Columns', SIDES, String(width), (value) => use({ width: Number(value) }))}
    ${selectField('Rows', SIDES, String(height), (value) => use({ height: Number(value) }))}
    ${selectField('Level', LEVELS, difficulty, (value) => use({ difficulty: value as Difficulty }))}
  </div>`;
}

export function fileButton(label: string, use: Use<File>): TemplateResult {
  const take = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    // Emptied, so that the same file can be chosen again.
    input.value = '';
    if (file) use(file);
  };
  return html`<label class="file">${label}<input type="file" accept=${PICTURE_TYPES.join()} @change=${take}></label>`;
}

export function copyButton(session: Session, what: string, text: string): TemplateResult {
  const run = async (): Promise<void> => {
    if (await copy(text)) session.say(`Copied the ${what}.`);
    else session.say('The browser would not copy it. Select the text and copy it yourself.', true);
  };
  return html`<button type="button" @click=${run}>Copy the ${what}</button>`;
}
