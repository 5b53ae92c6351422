import { html, type TemplateResult } from 'lit';
import { copy } from '../../widget/core/clipboard.ts';
import type { Session } from './session.ts';

interface Keys {
  id: string;
  editorKey: string;
  signingSecret?: string | undefined;
}

/** Keys that were just made. The server cannot give them again, so each stays until the operator dismisses it. */
export class Handover {
  private shown: Keys[] = [];

  constructor(private readonly session: Session) {}

  /** A new editor key takes the place of the one that it replaced. */
  async show(keys: Keys): Promise<void> {
    const earlier = this.shown.find(({ id }) => id === keys.id);
    this.shown = [{ ...earlier, ...keys }, ...this.shown.filter((other) => other !== earlier)];
    this.session.host.requestUpdate();
    await this.session.host.updateComplete;
    document.querySelector<HTMLElement>('.handover h2')?.focus();
  }

  render(): TemplateResult[] {
    return this.shown.map(
      (keys) => html`<section class="card handover">
        <h2 tabindex="-1">Keys of ${keys.id}</h2>
        <p>Copy what you need now: this page shows it only once. The editor key opens
          <a href="/studio" target="_blank">the studio</a>.
          ${keys.signingSecret && 'The signing secret is for the publisher’s server, and the studio shows it too.'}</p>
        <ul class="rows">
          ${this.renderKey('editor key', keys.editorKey)}
          ${keys.signingSecret && this.renderKey('signing secret', keys.signingSecret)}
        </ul>
        <p><button @click=${() => this.dismiss(keys)}>Done</button></p>
      </section>`,
    );
  }

  private renderKey(name: string, key: string): TemplateResult {
    const copyKey = async (): Promise<void> => {
      if (await copy(key)) this.session.say(`Copied the ${name}.`);
      else this.session.say(`The ${name} was not copied. Select its text to copy it.`, true);
    };
    return html`<li><code class="grow wide">${key}</code><button @click=${copyKey}>Copy the ${name}</button></li>`;
  }

  private dismiss(keys: Keys): void {
    this.shown = this.shown.filter((other) => other !== keys);
    this.session.say(undefined);
    document.querySelector('h1')?.focus();
  }
}
