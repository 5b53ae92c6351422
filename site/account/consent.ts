import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { mergePlayer } from '../../shared/client/calls/players.ts';
import { signInSite } from '../../shared/client/calls/sign-in.ts';
import { isolate } from '../../shared/text.ts';
import { rewordMerge } from '../../widget/account/sign-in-flow.ts';
import { signOutHere } from '../../widget/account/sign-out.ts';
import { button } from '../../widget/core/controls.ts';
import { define } from '../../widget/core/define.ts';
import { View } from '../../widget/core/view.ts';
import { Actions } from '../../widget/forms/actions.ts';
import { checkbox } from '../../widget/forms/inputs.ts';
import { account } from '../../widget/strings/en/account.ts';
import { forms } from '../../widget/strings/en/forms.ts';
import { signIn } from '../../widget/strings/en/signIn.ts';
import type { OpenerSite } from './site.ts';
import { TapGuard } from './tap-guard.ts';

const strings = { ...account, ...signIn, ...forms };

/** Asks whether a site may play as this player. Fires `done`, with true if it may. */
class ConsentView extends View {
  @property({ attribute: false }) site!: OpenerSite;
  @state() private bringsGuest = true;

  private readonly tapGuard = new TapGuard(this);
  private readonly actions = new Actions(this, (error) =>
    error.reason === 'site_refused' ? error.message : rewordMerge(this.words(strings), error),
  );

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const { guest, origin = '' } = this.site;
    const names = {
      name: isolate(this.store.player?.name ?? ''),
      site: isolate(origin.replace(/^https:\/\//, '')),
    };
    const setBringing = (bringsGuest: boolean): void => {
      this.bringsGuest = bringsGuest;
    };
    return html`<h2>${t('allowQuestion', names)}</h2>
      <p>${t('allowHelp')}</p>
      ${guest && checkbox(t('bringGuest', { guest: isolate(guest.name) }), this.bringsGuest, setBringing)}
      ${guest && !this.bringsGuest ? html`<p class="quiet">${t('leaveBehindWarning', { guest: isolate(guest.name) })}</p>` : ''}
      <div class="row">
        ${button(t('allow'), () => this.actions.run('allow', () => this.allow()), { kind: 'primary', disabled: !this.tapGuard.isReady })}
        ${button(t('cancel'), () => this.notify('done', false))}
      </div>
      ${this.actions.renderOutcome('allow')}
      ${signOutHere}`;
  }

  private async allow(): Promise<void> {
    const { store, site } = this;
    const { guest, origin = '' } = site;
    if (guest && this.bringsGuest) {
      await store.call(mergePlayer, guest.token, origin);
      // The site's own token now plays as this player, so it needs no other.
      site.hand({ id: store.player?.id ?? '', name: store.player?.name ?? '', token: guest.token });
    } else site.hand(await store.call(signInSite, origin));
    store.refreshAllTabs();
    this.notify('done', true);
  }
}

define('slideboard-consent', ConsentView);
