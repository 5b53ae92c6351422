import { html, type TemplateResult } from 'lit';
import { joinGame, leaveGame } from '../../shared/client/calls/games.ts';
import type { TeamGame } from '../../shared/contract/games.ts';
import type { AccountView } from '../account/account.ts';
import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Actions } from '../core/forms.ts';
import type { LiveGame } from './live-game.ts';
import { renderOfferTerms } from './offer.ts';
import { isPlaying, slotsOf } from './slots.ts';
import { nameOf, wordsOf } from './words.ts';

/** The ways into a game, for someone who may join it. */
export class Entrance {
  private signingIn = false;

  constructor(
    private readonly host: SlideboardElement,
    private readonly live: LiveGame,
    private readonly actions: Actions,
    private readonly account: AccountView,
    /** From the invitation link that led here. */
    private code: string | undefined,
  ) {}

  render(game: TeamGame): unknown[] {
    if (isPlaying(game) || game.status === 'finished') return [];
    const { host, live, code } = this;
    const t = wordsOf(host);
    const hasLink = slotsOf(game).some(({ invitation }) => invitation && !invitation.player);
    const invited = game.me.role === 'invited' || (!!code && hasLink);
    const master = slotsOf(game).find((slot) => slot.master)?.player;
    const offer = game.me.role === 'stranger' && game.offer;
    const join = button(t('joinGame'), () => this.answer(() => live.change(joinGame)), {
      kind: invited ? '' : 'primary',
    });
    return [
      invited ? this.renderInvitation(game) : code && html`<p class="error">${t('spentLink')}</p>`,
      offer
        ? html`<div class="box"><h3>${t('offer')}</h3>${renderOfferTerms(host, offer)}<div class="row">${join}</div></div>`
        : '',
      !invited && !offer && game.status === 'setup'
        ? html`<p>${t('askMaster', { name: nameOf(host, master) })}</p>`
        : '',
      (invited || offer) && !host.server.player ? html`<p class="quiet">${t('ratingAhead')}</p>` : '',
      this.actions.renderOutcome('answer'),
      (invited || offer) && !host.server.player ? this.renderSignIn() : '',
    ];
  }

  private renderInvitation({ me }: TeamGame): TemplateResult {
    const { host, live } = this;
    const t = wordsOf(host);
    const code = me.role === 'invited' ? undefined : this.code;
    return html`<div class="box">
      <h3>${t('youAreInvited')}</h3><p class="quiet">${t(code ? 'linkHelp' : 'invitedHelp')}</p>
      <div class="row">
        ${button(t('accept'), () => this.answer(() => live.change(joinGame, code)), { kind: 'primary' })}
        ${button(t('decline'), () => this.answer(() => live.change(leaveGame, code), t('declined')))}
      </div>
    </div>`;
  }

  private renderSignIn(): TemplateResult {
    const { host } = this;
    const open = (): void => {
      this.signingIn = true;
      host.refresh();
      host.focusOn('input[name=code]', false);
    };
    if (this.signingIn) return this.account.renderSignIn(() => host.focusOn('h2'));
    return button(wordsOf(host)('playedBefore'), open, { kind: 'link' });
  }

  private answer(work: () => Promise<void>, done?: string): void {
    this.actions.run('answer', async () => {
      await work();
      this.code = undefined;
      this.host.focusOn('h2');
      return done;
    });
  }
}
