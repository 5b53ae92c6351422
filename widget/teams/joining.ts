import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { joinGame, leaveGame } from '../../shared/client/calls/games.ts';
import type { GamePage } from '../../shared/contract/games.ts';
import { SignInOffer } from '../account/sign-in.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { GamePart } from './game-part.ts';
import { offerTerms } from './offer.ts';
import { isPlaying, slotsOf } from './slots.ts';
import { nameOf } from './words.ts';

function isInvited({ me, invitation }: GamePage): boolean {
  return me.role === 'invited' || invitation === 'open';
}

/** The ways into a game, for someone who may join it. */
class Joining extends GamePart {
  /** From the invitation link that led here, until it has been answered. */
  @property({ attribute: false }) linkCode?: string;
  private readonly signIn = new SignInOffer(this, 'h2');

  /** Whoever has been in the game is done with the link, however they got in. */
  protected override willUpdate(): void {
    if (isPlaying(this.game)) this.linkCode = undefined;
  }

  protected override render(): unknown {
    const { t, game, linkCode } = this;
    if (isPlaying(game) || game.status === 'finished') return '';
    const invited = isInvited(game);
    const isLinkSpent = !!linkCode && game.invitation === 'closed';
    const master = slotsOf(game).find((slot) => slot.master)?.player;
    const offer = game.me.role === 'stranger' && !game.me.removed && game.offer;
    const join = button(t('joinGame'), () => this.join(), {
      kind: invited ? '' : 'primary',
    });
    const welcomesNewcomer = (invited || offer) && this.store.isNewcomer;
    return [
      invited
        ? this.renderInvitation()
        : isLinkSpent
          ? html`<p class="error">${t('refused_link_closed')}</p>`
          : '',
      offer
        ? html`<div class="box"><h3>${t('offer')}</h3>${offerTerms(t, offer)}<div class="row">${join}</div></div>`
        : '',
      !invited && !offer && game.status === 'setup'
        ? html`<p>${t('askMaster', { name: nameOf(t, master) })}</p>`
        : '',
      welcomesNewcomer ? html`<p class="quiet">${t('ratingAhead')}</p>` : '',
      this.actions.renderOutcome('answer'),
      welcomesNewcomer ? this.signIn.renderForm() || this.signIn.renderLink() : '',
    ];
  }

  private renderInvitation(): TemplateResult {
    const { t, actions } = this;
    const code = this.game.me.role === 'invited' ? undefined : this.linkCode;
    const question = actions.renderQuestion('declining', t('declineWarning'), t('declineConfirm'), () =>
      this.decline(code),
    );
    if (question) return question;
    // Declining takes a player, and nobody should become one in order to say no.
    return html`<div class="box">
      <h3>${t('youAreInvited')}</h3><p class="quiet">${t(code ? 'linkHelp' : 'invitedHelp')}</p>
      <div class="row">
        ${button(t('accept'), () => this.join(code), { kind: 'primary' })}
        ${this.store.player && actions.renderAsk('declining', t('decline'))}
      </div>
    </div>`;
  }

  private join(code?: string): void {
    this.perform('answer', {
      send: () => this.live.change(joinGame, code),
      isDone: isPlaying,
      conclude: () => this.closeInvitation(),
    });
  }

  /** Someone may have taken the link a moment before, so only the server's answer can say that it was declined. */
  private decline(code: string | undefined): void {
    const { t, live } = this;
    let answer: GamePage | undefined;
    this.perform('answer', {
      send: async (): Promise<void> => {
        answer = await live.change(leaveGame, code);
      },
      isDone: (game) => !isInvited(game),
      conclude: (): void => {
        live.news.say(t(answer?.invitation === 'declined' ? 'declined' : 'invitationClosed'));
        this.closeInvitation();
      },
    });
  }

  private closeInvitation(): void {
    this.linkCode = undefined;
    this.actions.closeQuestion();
    this.widget.focusOn('h2');
  }
}

define('slideboard-joining', Joining);
