import { html, type TemplateResult } from 'lit';
import { forms } from '../strings/en/forms.ts';
import { button } from './controls.ts';
import type { SlideboardElement } from './element.ts';

/** Asks once more before something that cannot be undone. The focus goes to Cancel, and from there back. */
export class Confirmation {
  asking = false;

  /** `name` is a class that nothing else in the element has. */
  constructor(
    private readonly host: SlideboardElement,
    private readonly name: string,
  ) {}

  renderButton(label: string): TemplateResult {
    return button(label, () => this.ask(true), { kind: `link danger ${this.name}` });
  }

  renderQuestion(warning: string, label: string, confirm: () => void): TemplateResult {
    return html`<div class="box">
      <p role="alert">${warning}</p>
      <div class="row">
        ${button(label, confirm, { kind: 'danger' })}
        ${button(this.host.words(forms)('cancel'), () => this.ask(false), { kind: this.name })}
      </div>
    </div>`;
  }

  private ask(asking: boolean): void {
    this.asking = asking;
    this.host.refresh();
    this.host.focusOn(`.${this.name}`, false);
  }
}
