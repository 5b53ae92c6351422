import { html, type TemplateResult } from 'lit';
import { button } from '../core/controls.ts';
import type { View } from '../core/view.ts';
import { forms } from '../strings/en/forms.ts';

/** Asks once more before something that cannot be undone. The focus goes to Cancel, and from there back. */
export class Confirmation {
  isAsking = false;

  /** `name` is a class that nothing else in the tag has. */
  constructor(
    private readonly host: View,
    private readonly name: string,
  ) {}

  renderButton(label: string): TemplateResult {
    return button(label, () => this.setAsking(true), { kind: `link danger ${this.name}` });
  }

  renderQuestion(warning: string, label: string, confirm: () => void): TemplateResult {
    return html`<div class="box">
      <p role="alert">${warning}</p>
      <div class="row">
        ${button(label, confirm, { kind: 'danger' })}
        ${button(this.host.words(forms)('cancel'), () => this.setAsking(false), { kind: this.name })}
      </div>
    </div>`;
  }

  /** Once the deed is done. */
  close(): void {
    this.isAsking = false;
    this.host.requestUpdate();
  }

  private setAsking(isAsking: boolean): void {
    this.isAsking = isAsking;
    this.host.requestUpdate();
    this.host.widget.focusOn(`.${this.name}`, { scroll: true });
  }
}
