import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { joinGame, leaveGame } from '../../shared/client/calls/games.ts';
import { CODE_FIELD, signInForm } from '../account/sign-in.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { GamePart } from './game-part.ts';
import { offerTerms } from './offer.ts';
import { isPlaying, slotsOf } from './slots.ts';
import { nameOf } from './words.ts';

/** The ways into a game, for someone who may join it. */
class Joining extends GamePart {
  /** From the invitation link that led here, until it has been answered. */
  @property({ attribute: false }) linkCode?: string;
  @state() private isSigningIn = false;

  protected override render(): unknown {
    const { t, game, live, linkCode } = this;
    if (isPlaying(game) || game.status === 'finished') return '';
    const hasLink = slotsOf(game).some(({ invitation }) => invitation && !invitation.player);
    const isInvited = game.me.role === 'invited' || (!!linkCode && hasLink);
    const master = slotsOf(game).find((slot) => slot.master)?.player;
    const offer = game.me.role === 'stranger' && game.offer;
    const join = button(t('joinGame'), () => this.answer(() => live.change(joinGame)), {
      kind: isInvited ? '' : 'primary',
    });
    const welcomesNewcomer = (isInvited || offer) && this.store.isNewcomer;
    return [
      isInvited ? this.renderInvitation() : linkCode && html`<p class="error">${t('spentLink')}</p>`,
      offer
        ? html`<div class="box"><h3>${t('offer')}</h3>${offerTerms(t, offer)}<div class="row">${join}</div></div>`
        : '',
      !isInvited && !offer && game.status === 'setup'
        ? html`<p>${t('askMaster', { name: nameOf(t, master) })}</p>`
        : '',
      welcomesNewcomer ? html`<p class="quiet">${t('ratingAhead')}</p>` : '',
      this.actions.renderOutcome('answer'),
      welcomesNewcomer ? this.renderSignIn() : '',
    ];
  }

  private renderInvitation(): TemplateResult {
    const { t, live } = this;
    const code = this.game.me.role === 'invited' ? undefined : this.linkCode;
    const decline = button(t('decline'), () =>
      this.answer(() => live.change(leaveGame, code), t('declined')),
    );
    // Declining takes a player, and nobody should become one in order to say no.
    return html`<div class="box">
      <h3>${t('youAreInvited')}</h3><p class="quiet">${t(code ? 'linkHelp' : 'invitedHelp')}</p>
      <div class="row">
        ${button(t('accept'), () => this.answer(() => live.change(joinGame, code)), { kind: 'primary' })}
        ${this.store.player && decline}
      </div>
    </div>`;
  }

  private renderSignIn(): TemplateResult {
    const open = (): void => {
      this.isSigningIn = true;
      this.widget.focusOn(CODE_FIELD, { scroll: true });
    };
    if (this.isSigningIn) return signInForm(() => this.widget.focusOn('h2'));
    return button(this.t('playedBefore'), open, { kind: 'link' });
  }

  private answer(work: () => Promise<void>, doneText?: string): void {
    this.actions.run('answer', async () => {
      await work();
      this.linkCode = undefined;
      this.widget.focusOn('h2');
      return doneText;
    });
  }
}

define('slideboard-joining', Joining);
