import { html, nothing } from 'lit';
import { signOut } from '../../shared/client/calls/sign-in.ts';
import { isolate } from '../../shared/text.ts';
import { define } from '../core/define.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { Confirmation } from '../forms/confirmation.ts';
import { account } from '../strings/en/account.ts';
import { forgetEverything } from './changes.ts';
import { findWaitingSolves, sendWaitingSolves } from './waiting-solves.ts';

/** Signs this device out, and forgets what it kept of the player. */
class SignOutView extends View {
  private readonly actions = new Actions(this);
  private readonly confirmation = new Confirmation(this, 'signing-out-here');

  protected override render(): unknown {
    const t = this.words(account);
    const { actions, confirmation, store } = this;
    const leave = async (): Promise<string> => {
      await sendWaitingSolves(store);
      await store.call(signOut);
      confirmation.close();
      forgetEverything(store);
      return t('signedOutHere');
    };
    const warning = [
      ...(findWaitingSolves(store).length > 0 ? [t('signOutWaiting')] : []),
      t('signOutHereWarning', { name: isolate(store.player?.name ?? '') }),
    ].join(' ');
    const control = confirmation.isAsking
      ? confirmation.renderQuestion(warning, t('signOutHere'), () => actions.run('out', leave))
      : confirmation.renderButton(t('signOutHere'));
    return [store.player ? control : nothing, actions.renderOutcome('out')];
  }
}

define('slideboard-sign-out', SignOutView);

export const signOutHere = html`<slideboard-sign-out></slideboard-sign-out>`;
