import { html, type TemplateResult } from 'lit';
import { button } from '../../widget/core/controls.ts';
import { define } from '../../widget/core/define.ts';
import { Load } from '../../widget/core/load.ts';
import { statusBox } from '../../widget/core/status.ts';
import { View } from '../../widget/core/view.ts';
import { Actions } from '../../widget/forms/actions.ts';
import { account } from '../../widget/strings/en/account.ts';
import { signIn } from '../../widget/strings/en/signIn.ts';
import { getPasskeys, makePasskey, removePasskey, rewordPasskey } from './passkey-calls.ts';
import { formatDay, RemovableList } from './removable-list.ts';

const strings = { ...account, ...signIn };

/** The player's passkeys, and the button that makes one. */
class PasskeysView extends View {
  private readonly list = new RemovableList(this);
  private readonly actions = new Actions(this, (error) => rewordPasskey(this.words(strings), error));
  private readonly passkeys = new Load(this, {
    args: () => [this.store.player?.id],
    fetch: () => this.store.call(getPasskeys),
    revision: () => this.store.revision,
  });

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const { store, actions } = this;
    const { value, error } = this.passkeys;
    if (!value || error) return statusBox(t, this.passkeys);
    const rows = value.passkeys.map(({ id, device, createdAt }) => ({
      id,
      title: device ?? t('unknownDevice'),
      about: formatDay(createdAt, t.locale),
      removal: {
        label: t('removePasskey'),
        warning: t('removePasskeyWarning'),
        remove: () => store.call(removePasskey, id).then(() => t('passkeyRemoved')),
      },
    }));
    const make = (): Promise<string> => makePasskey(store, store.token).then(() => t('streakKept'));
    return html`<div class="box">
      <h3>${t('passkeys')}</h3>
      ${rows.length === 0 ? html`<p>${t('passkeyHelp')}</p><p class="quiet">${t('firstPasskey')}</p>` : ''}
      ${this.list.render(rows)}
      ${button(t('makePasskey'), () => actions.run('make', make), { kind: rows.length === 0 ? 'primary' : '' })}
      ${actions.renderOutcome('make')}
    </div>`;
  }
}

define('slideboard-passkeys', PasskeysView);
