import { html, type TemplateResult } from 'lit';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { View } from '../core/view.ts';
import type { Panel } from '../daily/panel.ts';
import { openPanel } from '../daily/panel.ts';
import { account } from '../strings/en/account.ts';
import { mayManage } from './account.ts';
import { nameField } from './name.ts';
import { isOwnPage } from './open-window.ts';
import { visitWindow } from './window.ts';

/** The player's name, and the ways to all else that is theirs. A host's reader has no account to manage. */
class MenuView extends View {
  override connectedCallback(): void {
    super.connectedCallback();
    // Another device may have changed any of this while the page was open.
    if (this.store.player) this.store.refresh();
  }

  protected override render(): TemplateResult {
    const t = this.words(account);
    const { store, widget } = this;
    const { playOnly, banned } = store.today.snapshot?.player ?? {};
    const isOwn = store.usesOwnPlayer && !!store.player;
    const league = store.today.snapshot?.leagues.find(({ id }) => id === widget.league);
    const mayLeave = league?.membership === 'member' && !(isOwn && playOnly);
    const entry = (name: Panel['name'], isOffered: unknown): unknown =>
      isOffered ? button(t(name), () => openPanel(this, { name })) : '';
    return html`<section class="account" part="account">
      ${nameField}
      ${isOwn && playOnly ? html`<p class="quiet">${t(isOwnPage(this) ? 'playOnlyDevice' : 'playOnlyHelp')}</p>` : ''}
      <div class="menu">
        ${entry('statistics', store.player && !banned)}
        ${entry('friends', store.player && !banned)}
        ${entry('leagues', mayManage(widget) || mayLeave)}
        ${entry('keepStreak', isOwn && !playOnly)}
        ${isOwn ? button(t('openAccount'), () => visitWindow(widget, 'manage')) : ''}
        ${entry('playedBefore', store.usesOwnPlayer)}
        ${entry('yourData', isOwn && (!widget.restricted || playOnly))}
      </div>
    </section>`;
  }
}

define('slideboard-menu', MenuView);
