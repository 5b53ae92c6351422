// An edition's editor key and signing secrets: replacing them, and handing over new ones.
import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import type { EditionSettings, EditorKey, NewEdition } from '../../../shared/contract/editions.ts';
import { button } from '../../../widget/core/controls.ts';
import { ask, focusOn, rows } from '../controls.ts';
import { Panel } from '../panel.ts';
import type { Scope, Session } from '../session.ts';

type Secret = EditionSettings['signingSecrets'][number];

export function showNewKeys({ newKeys }: Session, edition: string, keys: Partial<NewEdition>): void {
  newKeys.set(edition, { ...newKeys.get(edition), ...keys });
  focusOn(`#keys-${edition}`);
}

export async function replaceEditorKey(scope: Scope, edition: string, mustAsk: boolean): Promise<void> {
  const { session } = scope;
  const route = scope.edition ? '/editor-key' : `/editions/${edition}/editor-key`;
  const question = {
    title: `Replace the editor key of ${edition}?`,
    warning:
      'The present key stops working at once, for everyone who has it, and the results feed gets a new address. The signing secret stays as it is, and whoever had the old key could read it.',
    action: 'Replace this key',
  };
  if (mustAsk && !(await ask(question))) return;
  await session.change(async () => {
    const keys = await scope.send<EditorKey>('POST', route);
    if (!session.isOperator) session.setKey(keys.editorKey);
    showNewKeys(session, edition, keys);
    return `The edition ${edition} has a new editor key.`;
  });
}

/** Keys that were just made, until someone says that they have kept them. */
export class NewKeys extends Panel {
  protected override render(): TemplateResult[] {
    const { session, scope } = this;
    const renderKey = (name: string, key: string | undefined): unknown =>
      key && html`<li><code class="grow wide">${key}</code>${this.copyButton(name, key)}</li>`;
    const dismiss = (edition: string): void => {
      session.newKeys.delete(edition);
      session.say(undefined);
      focusOn('h1');
    };
    return [...session.newKeys]
      .filter(([edition]) => !scope.edition || edition === scope.edition)
      .map(
        ([edition, { editorKey, signingSecret }]) => html`<section class="card new-keys">
          <h2 id="keys-${edition}" tabindex="-1">New ${signingSecret ? 'keys' : 'key'} of ${edition}</h2>
          <p class="warning">The editor key is shown only this once, so keep it somewhere safe now. It opens
            <a href="/studio" target="_blank">the studio</a>.
            ${signingSecret && 'The signing secret is for the publisher’s server, and the studio shows it too.'}</p>
          <ul class="rows">${renderKey('editor key', editorKey)}${renderKey('signing secret', signingSecret)}</ul>
          <p>${button('I have kept it', () => dismiss(edition))}</p>
        </section>`,
      );
  }
}

export class Keys extends Panel {
  @state() private showsSecrets = false;

  protected override render(): TemplateResult {
    const { scope, session } = this;
    const secrets = this.settings.signingSecrets;
    const isPair = secrets.length > 1;
    const toggle = (): void => {
      this.showsSecrets = !this.showsSecrets;
    };
    const add = async (): Promise<string> => {
      scope.settings.take(await scope.send('POST', '/signing-secrets'));
      return 'There are now two secrets, and both work.';
    };
    const renderSecret = (one: Secret): TemplateResult => {
      const name = isPair ? `${one === secrets[0] ? 'older' : 'newer'} secret` : 'secret';
      return html`<code class="grow wide">${this.showsSecrets ? one.secret : '••••••••••••'}</code>
        ${this.copyButton(name, one.secret)}
        ${isPair ? button(`Remove the ${name}`, () => this.removeSecret(one, name), { kind: 'danger' }) : ''}`;
    };
    return html`<section class="card"><h2>Editor key</h2>
        <p class="quiet">It opens this studio. Replace it when someone who has it leaves, or if it may have got out.</p>
        <p>${button('Replace the editor key', () => replaceEditorKey(scope, scope.edition, true), { kind: 'danger' })}</p>
      </section>
      <section class="card"><h2>Signing secret</h2>
        <p class="quiet">Your site’s server uses it to vouch for signed-in readers. Give it only to your developer, and never put it in a page.
          To replace it, add a new one, have your site use that, then remove the older one.</p>
        ${rows(secrets, ({ id }) => id, renderSecret, '')}
        <p class="row">${button(`${this.showsSecrets ? 'Hide' : 'Show'} the secret${isPair ? 's' : ''}`, toggle)}
          ${isPair ? '' : button('Add a new secret', () => session.change(add))}</p>
      </section>`;
  }

  private removeSecret({ id }: Secret, name: string): Promise<void> {
    const question = {
      title: `Remove the ${name}?`,
      warning:
        'It stops working within a minute. If your site still uses it, your readers can no longer play as themselves.',
      action: 'Remove it',
    };
    return this.change(question, async () => {
      this.scope.settings.take(await this.scope.send('DELETE', `/signing-secrets/${id}`));
      return `Removed the ${name}.`;
    });
  }
}
