import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { signIn } from '../../shared/client/calls/players.ts';
import { define } from '../core/define.ts';
import { TodayLoad } from '../core/today-load.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import forms from '../forms/forms.css';
import { account } from '../strings/en/account.ts';
import { signedOutNotice } from './signed-out.ts';

export const CODE_FIELD = 'input[name=code]';

/** The field for a recovery code. Fires `signed-in`. */
class SignInView extends View {
  static override styles = forms;

  private readonly actions = new Actions(this, ({ code }) =>
    code === 'unauthorized' ? this.words(account)('badCode') : undefined,
  );

  protected override render(): TemplateResult {
    const t = this.words(account);
    const field = { label: t('recoveryCode'), action: t('signIn'), literal: true };
    return html`<div class="box">
      <h4>${t('playedBefore')}</h4>
      <p class="quiet">${t('signInHelp')} ${this.store.player ? t('signInReplaces') : ''}</p>
      ${this.actions.renderField('code', field, (code, input) => this.signIn(code, input))}
    </div>`;
  }

  private async signIn(code: string, input: HTMLInputElement): Promise<void> {
    const session = await signIn(this.store, code);
    this.store.signIn(session);
    input.value = '';
    this.widget.announce(`${this.words(account)('playingAs')} ${session.name}`);
    this.notify('signed-in');
  }
}

define('slideboard-sign-in', SignInView);

export function signInForm(onSignedIn: () => void): TemplateResult {
  return html`<slideboard-sign-in @signed-in=${onSignedIn}></slideboard-sign-in>`;
}

/** For the top of a screen that has no account panel. It finds out whether the device is signed out, and says so. */
class SignedOutView extends View {
  @state() private isSigningIn = false;

  constructor() {
    super();
    new TodayLoad(this, () => !!this.store.player);
  }

  protected override render(): unknown {
    const setSigningIn = (isSigningIn: boolean): void => {
      this.isSigningIn = isSigningIn;
      this.widget.focusOn(isSigningIn ? CODE_FIELD : 'h2', { scroll: true });
    };
    const notice = signedOutNotice(this.words(), this.store, () => setSigningIn(true));
    return [notice, notice && this.isSigningIn ? signInForm(() => setSigningIn(false)) : ''];
  }
}

define('slideboard-signed-out', SignedOutView);

export const signedOutBanner = html`<slideboard-signed-out></slideboard-signed-out>`;
