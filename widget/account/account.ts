import { keepStreak } from './keep-streak.ts';
import { forgetEverything, signOutHere } from './sign-out.ts';
import { visitWindow } from './window.ts';
import '../leagues/leaving.ts';
import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { deleteMe, exportMe, signOutOthers } from '../../shared/client/calls/players.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { download } from '../core/download.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import forms from '../forms/forms.css';
import '../leagues/leagues.ts';
import { account } from '../strings/en/account.ts';
import { nameField } from './name.ts';
import { recoveryCode } from './recovery-code.ts';
import { signInForm } from './sign-in.ts';

/** The player's name, recovery code, leagues, sign-in and deletion. */
class AccountView extends View {
  static override styles = forms;

  /** The account page has its own ways to sign in, and needs no way to itself. */
  @property({ attribute: false }) signIn?: TemplateResult;
  /** After a league is made, the leagues show the recovery code, with the reason to save it. */
  @state() private hasCreatedLeague = false;

  private readonly actions = new Actions(this);

  override connectedCallback(): void {
    super.connectedCallback();
    // Another device may have changed any of this while the page was open.
    if (this.store.player) this.store.refresh();
  }

  protected override render(): TemplateResult {
    const t = this.words(account);
    const isPlayOnly = this.store.today.snapshot?.player?.playOnly;
    const isOwner = !!this.store.player && !this.widget.restricted && !isPlayOnly;
    const noteLeague = (): void => {
      this.hasCreatedLeague = true;
    };
    return html`<section class="account" part="account" aria-label=${t('account')}>
      <h3 tabindex="-1">${t('account')}</h3>
      ${this.actions.renderOutcome('delete')}
      ${nameField}
      ${this.store.player && !this.signIn ? this.renderWindow(!!isPlayOnly) : ''}
      ${isOwner && !this.hasCreatedLeague ? recoveryCode(t('recoveryCode')) : ''}
      ${isOwner ? html`<slideboard-leagues @league-created=${noteLeague}></slideboard-leagues>` : ''}
      ${this.widget.restricted && !isPlayOnly ? html`<slideboard-own-league></slideboard-own-league>` : ''}
      ${this.signIn ?? signInForm(() => this.widget.focusOn('.account h3', { scroll: true }))}
      ${isOwner ? this.renderDataTools() : ''}
      ${this.widget.restricted && !isPlayOnly ? '' : signOutHere}
    </section>`;
  }

  private renderWindow(isPlayOnly: boolean): TemplateResult {
    const t = this.words(account);
    return html`${keepStreak}
      ${isPlayOnly ? html`<p class="quiet">${t('playOnlyHelp')}</p>` : ''}
      ${button(t('openAccount'), () => visitWindow(this.widget, 'manage'))}`;
  }

  private renderDataTools(): TemplateResult {
    const { actions, store } = this;
    const t = this.words(account);
    const save = async (): Promise<void> =>
      download('slideboard.json', JSON.stringify(await store.call(exportMe), null, 1));
    const signOut = async (): Promise<string> => {
      await store.call(signOutOthers);
      actions.closeQuestion();
      this.widget.focusOn('.signing-out');
      return t('othersSignedOut');
    };
    const erase = (): Promise<void> => actions.run('delete', () => this.erase());
    const question =
      actions.renderQuestion('deleting', t('deleteWarning'), t('deleteConfirm'), erase) ??
      actions.renderQuestion('signing-out', t('signOutWarning'), t('signOutOthers'), () =>
        actions.run('tools', signOut),
      );
    const buttons = html`<div class="row">
      ${button(t('exportMe'), () => actions.run('tools', save), { kind: 'link' })}
      ${actions.renderAsk('signing-out', t('signOutOthers'))}
      ${actions.renderAsk('deleting', t('deleteMe'))}
    </div>`;
    return html`${question ?? buttons}${actions.renderOutcome('tools')}`;
  }

  private async erase(): Promise<string> {
    await this.store.call(deleteMe);
    this.actions.closeQuestion();
    forgetEverything(this.store);
    this.widget.focusOn('.account h3');
    return this.words(account)('deleted');
  }
}

define('slideboard-account', AccountView);
