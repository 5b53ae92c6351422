import { html, nothing } from 'lit';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { View } from '../core/view.ts';
import forms from '../forms/forms.css';
import { account } from '../strings/en/account.ts';
import { visitWindow } from './window.ts';

/** Offers a passkey to a player who has none. A frame cannot tell whether its storage will last, and says so. */
class KeepStreakView extends View {
  static override styles = forms;

  protected override render(): unknown {
    const t = this.words(account);
    const player = this.store.today.snapshot?.player;
    if (!player || player.hasPasskey) return nothing;
    return html`<div class="box keep">
      <p class="quiet">${window === top ? '' : t('frameMayForget')} ${t('passkeyHelp')}</p>
      ${button(t('keepMyStreak'), () => visitWindow(this.widget, 'keep'))}
    </div>`;
  }
}

define('slideboard-keep-streak', KeepStreakView);

export const keepStreak = html`<slideboard-keep-streak></slideboard-keep-streak>`;
