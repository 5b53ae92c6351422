// Inputs and their errors, for the parts that are loaded on demand.
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ApiError } from '../../shared/client/error.ts';
import { MAX_SIDE, MIN_SIDE } from '../../shared/engine/board.ts';
import { forms } from '../strings/en/forms.ts';
import { copy } from './clipboard.ts';
import { button } from './controls.ts';
import type { SlideboardElement } from './element.ts';
import styles from './forms.css';
import { explain } from './remote.ts';

/** Runs what a button does, one thing at a time, and keeps what to say about it. */
export class Actions {
  private running = false;
  private outcome: { name: string; text: string; failed: boolean } | undefined;

  constructor(
    private readonly host: SlideboardElement,
    /** Words for the errors that the owner knows better than `explain` does. */
    private readonly reword: (error: ApiError, name: string) => string | undefined = () => undefined,
  ) {
    host.adopt(styles);
  }

  /** `work` may give a sentence that says it is done. */
  async run(name: string, work: () => Promise<unknown>): Promise<void> {
    if (this.running) return;
    this.running = true;
    this.outcome = undefined;
    this.host.refresh();
    try {
      const text = await work();
      if (typeof text === 'string') this.outcome = { name, text, failed: false };
    } catch (error) {
      const text = this.reword(error as ApiError, name) ?? explain(this.host, error as ApiError);
      this.outcome = { name, text, failed: true };
    }
    this.running = false;
    this.host.refresh();
  }

  renderOutcome(name: string): TemplateResult | '' {
    if (this.outcome?.name !== name) return '';
    const { text, failed } = this.outcome;
    return html`<p class=${failed ? 'error' : 'quiet'} role=${failed ? 'alert' : 'status'}>${text}</p>`;
  }

  /** A line of text and its button. Not a form, which a sandboxed frame would refuse to submit. */
  renderField(
    name: string,
    { label, action, value = '', placeholder, literal, type = 'text' }: FieldOptions,
    submit: (text: string, input: HTMLInputElement) => Promise<unknown>,
  ): TemplateResult {
    const send = (): void => {
      const input = this.host.renderRoot.querySelector<HTMLInputElement>(`input[name="${name}"]`);
      if (input) this.run(name, () => submit(input.value, input));
    };
    return html`<div class="field">
      <label><span>${label}</span><input name=${name} type=${type} part="input" dir="auto" .value=${value} autocomplete="off"
        placeholder=${placeholder ?? nothing} spellcheck="false" autocapitalize=${literal ? 'off' : nothing}
        @keydown=${(event: KeyboardEvent) => event.key === 'Enter' && !event.isComposing && send()}></label>
      ${button(action, send)}
      ${this.renderOutcome(name)}
    </div>`;
  }

  /** A button that copies text, and says whether the browser let it. */
  renderCopy(name: string, text: string, label?: string): TemplateResult {
    const t = this.host.words(forms);
    return button(label ?? t('copy'), () =>
      this.run(name, async () => t((await copy(text)) ? 'copied' : 'copyFailed')),
    );
  }
}

interface FieldOptions {
  label: string;
  /** The button's label. */
  action: string;
  value?: string;
  placeholder?: string;
  type?: 'text' | 'date';
  /** A code rather than words. */
  literal?: boolean;
}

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
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** A board's number of columns or of rows. */
export function selectSide(label: string, chosen: number, choose: (side: number) => void): TemplateResult {
  return select(label, range(MIN_SIDE, MAX_SIDE), chosen, choose);
}

/** A line of text that is one part of a form. */
export function textInput(label: string, text: string, set: (text: string) => void): TemplateResult {
  return html`<label><span>${label}</span><input part="input" dir="auto" autocomplete="off" .value=${live(text)}
    @input=${(event: Event) => set((event.target as HTMLInputElement).value)}></label>`;
}

export function checkbox(label: string, checked: boolean, set: (checked: boolean) => void): TemplateResult {
  return html`<label class="check"><input type="checkbox" .checked=${checked} @change=${() => set(!checked)}>${label}</label>`;
}
