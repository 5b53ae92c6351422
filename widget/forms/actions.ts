import { html, nothing, type TemplateResult } from 'lit';
import type { ApiError } from '../../shared/client/error.ts';
import { copy } from '../core/clipboard.ts';
import { button } from '../core/controls.ts';
import { explain } from '../core/status.ts';
import type { View } from '../core/view.ts';
import { forms } from '../strings/en/forms.ts';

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

/** Runs what a view's buttons do, one thing at a time, and keeps what to say about the latest. */
export class Actions {
  private isRunning = false;
  private outcome: { name: string; text: string; failed: boolean } | undefined;

  constructor(
    protected readonly host: View,
    /** Words for the errors that the view knows better than `explain` does. */
    private readonly reword: (error: ApiError, name: string) => string | undefined = () => undefined,
  ) {}

  /** `name` says where the outcome is shown. `work` may give a sentence that says it is done. */
  async run(name: string, work: () => Promise<unknown>): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    this.show(undefined);
    try {
      const text = await work();
      if (typeof text === 'string') this.show({ name, text, failed: false });
    } catch (error) {
      const text = this.reword(error as ApiError, name) ?? explain(this.host.words(), error as ApiError);
      this.show({ name, text, failed: true });
    }
    this.isRunning = false;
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
      const input = this.host.querySelector<HTMLInputElement>(`input[name="${name}"]`);
      if (input) this.run(name, () => submit(input.value, input));
    };
    const sendOnEnter = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || event.isComposing) return;
      // Otherwise the same key would press the button that gets the focus next.
      event.preventDefault();
      send();
    };
    return html`<div class="field">
      <label><span>${label}</span><input name=${name} type=${type} part="input" dir="auto" .value=${value} autocomplete="off"
        placeholder=${placeholder ?? nothing} spellcheck="false" autocapitalize=${literal ? 'off' : nothing}
        @keydown=${sendOnEnter}></label>
      ${button(action, send)}
      ${this.renderOutcome(name)}
    </div>`;
  }

  /** A button that copies text, and says whether the browser let it. */
  renderCopy(name: string, text: string, label?: string): TemplateResult {
    const t = this.host.words(forms);
    return button(label ?? t('copy'), () => this.copy(name, text));
  }

  copy(name: string, text: string): Promise<void> {
    return this.run(name, async () => this.host.words(forms)((await copy(text)) ? 'copied' : 'copyFailed'));
  }

  private show(outcome: Actions['outcome']): void {
    this.outcome = outcome;
    this.host.requestUpdate();
  }
}
