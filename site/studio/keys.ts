import { html, type TemplateResult } from 'lit';
import type { EditionSettings, EditorKey } from '../../shared/contract/editions.ts';
import { ask } from '../admin/question.ts';
import { copyButton } from './fields.ts';
import type { EditorSession } from './session.ts';

type Secret = EditionSettings['signingSecrets'][number];

/** The editor key and the signing secrets, and their replacement. */
export class Keys {
  /** A new editor key, until the editor says that they have kept it. */
  private newKey: string | undefined;
  private showsSecrets = false;

  constructor(private readonly session: EditorSession) {}

  get hasUnsaved(): boolean {
    return !!this.newKey;
  }

  render({ signingSecrets }: EditionSettings): TemplateResult {
    const { newKey, session } = this;
    const isPair = signingSecrets.length > 1;
    const toggle = (): void => {
      this.showsSecrets = !this.showsSecrets;
      session.host.requestUpdate();
    };
    return html`<section class="card"><h2>Editor key</h2>
        <p class="quiet">It opens this studio. Replace it when someone who has it leaves, or if it may have got out.</p>
        ${newKey ? this.renderNewKey(newKey) : html`<p><button id="replace-key" class="danger" @click=${() => this.replaceKey()}>Replace the editor key</button></p>`}
      </section>
      <section class="card"><h2>Signing secret</h2>
        <p class="quiet">Your site’s server uses it to vouch for signed-in readers. Give it only to your developer, and never put it in a page.
          To replace it, add a new one, have your site use that, then remove the older one.</p>
        <ul class="rows">${signingSecrets.map((secret, at) => this.renderSecret(secret, isPair ? `${at ? 'newer' : 'older'} secret` : 'secret', isPair))}</ul>
        <p class="row"><button @click=${toggle}>${this.showsSecrets ? 'Hide' : 'Show'} the secret${isPair ? 's' : ''}</button>
          ${isPair ? '' : html`<button @click=${() => this.addSecret()}>Add a new secret</button>`}</p>
      </section>`;
  }

  private renderNewKey(key: string): TemplateResult {
    const dismiss = async (): Promise<void> => {
      this.newKey = undefined;
      this.session.say(undefined);
      await this.focusOn('replace-key');
    };
    return html`<p id="new-key" class="warning" tabindex="-1">This is your new key. It is shown only this once, so keep it somewhere safe now.</p>
      <pre>${key}</pre>
      <p class="row">${copyButton(this.session, 'new key', key)}<button @click=${dismiss}>I have kept it</button></p>`;
  }

  private renderSecret({ id, secret }: Secret, name: string, canGo: boolean): TemplateResult {
    return html`<li><code class="grow wide">${this.showsSecrets ? secret : '••••••••••••'}</code>
      ${copyButton(this.session, name, secret)}
      ${canGo ? html`<button class="danger" @click=${() => this.removeSecret(id, name)}>Remove the ${name}</button>` : ''}</li>`;
  }

  private async focusOn(id: string): Promise<void> {
    await this.session.host.updateComplete;
    document.getElementById(id)?.focus();
  }

  private async replaceKey(): Promise<void> {
    const { session } = this;
    const isSure = await ask({
      title: 'Replace the editor key?',
      warning: html`<p>The present key stops working at once, for your colleagues too, and the feed under Embed gets a new address. The new key is shown only once.</p>`,
      action: 'Replace it',
    });
    if (!isSure) return;
    await session.change(async () => {
      const { editorKey } = await session.send<EditorKey>('POST', '/editor-key');
      session.token = this.newKey = editorKey;
      // The feed's key has changed with it.
      return session.sendForSettings('GET', '/settings').then(
        () => 'Replaced the editor key. The feed has a new address, under Embed.',
        () => 'Replaced the editor key. Press Refresh for the feed’s new address, under Embed.',
      );
    });
    await this.focusOn('new-key');
  }

  private addSecret(): Promise<void> {
    return this.session.change(async () => {
      await this.session.sendForSettings('POST', '/signing-secrets');
      return 'There are now two secrets, and both work.';
    });
  }

  private async removeSecret(id: string, name: string): Promise<void> {
    const isSure = await ask({
      title: `Remove the ${name}?`,
      warning: html`<p>It stops working within a minute. If your site still uses it, your readers can no longer play as themselves.</p>`,
      action: 'Remove it',
    });
    if (!isSure) return;
    await this.session.change(async () => {
      await this.session.sendForSettings('DELETE', `/signing-secrets/${id}`);
      return `Removed the ${name}.`;
    });
  }
}
