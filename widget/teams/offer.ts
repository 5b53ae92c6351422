import { html, type TemplateResult } from 'lit';
import { openOffer, withdrawOffer } from '../../shared/client/calls/games.ts';
import type { Offer, TeamGame } from '../../shared/contract/games.ts';
import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { type Actions, range, select, textInput } from '../core/forms.ts';
import type { LiveGame } from './live-game.ts';
import { slotsOf } from './slots.ts';
import { describeOffer, wordsOf } from './words.ts';

const RATINGS = range(0, 20).map((step) => step * 5);
const SOLVED = [0, 3, 5, 10, 20, 50, 100, 365, 1000];

export function renderOfferTerms(host: SlideboardElement, offer: Offer): TemplateResult {
  return html`<p>${describeOffer(host, offer)}</p>${offer.comment ? html`<q dir="auto">${offer.comment}</q>` : ''}`;
}

/** The game's open offer, for those in it. The master can open and withdraw one. */
export class OfferView {
  private terms: Offer = { slots: Infinity, minRating: 0, maxRating: 100, minSolved: 0, comment: '' };

  constructor(
    private readonly host: SlideboardElement,
    private readonly live: LiveGame,
    private readonly actions: Actions,
  ) {}

  render(game: TeamGame): TemplateResult | '' {
    const { host, live, actions } = this;
    const t = wordsOf(host);
    const { offer, me } = game;
    const empty = slotsOf(game).filter(({ status }) => status === 'empty').length;
    const leads = me.role === 'master';
    if (offer ? me.role === 'stranger' : !leads || empty === 0) return '';
    const withdraw = button(t('withdrawOffer'), () => this.run(() => live.change(withdrawOffer)));
    return html`<section class="offer" aria-label=${t('offer')}>
      <h3 tabindex="-1">${t('offer')}</h3>
      ${offer ? [renderOfferTerms(host, offer), leads ? withdraw : ''] : this.renderForm(empty)}
      ${actions.renderOutcome('offer')}
    </section>`;
  }

  private renderForm(empty: number): TemplateResult {
    const { host, live, terms } = this;
    const t = wordsOf(host);
    const { minRating, maxRating, minSolved } = terms;
    const slots = Math.min(terms.slots, empty);
    const set =
      <Name extends keyof Offer>(name: Name) =>
      (value: Offer[Name]): void => {
        terms[name] = value;
        host.refresh();
      };
    const open = (): Promise<void> =>
      live.change(openOffer, { ...terms, slots, comment: terms.comment?.trim() || null });
    return html`<p class="quiet">${t('offerHelp')}</p>
      <div class="fields pairs">
        ${select(t('offerSlots'), range(1, empty), slots, set('slots'))}
        ${select(t('minSolved'), SOLVED, minSolved, set('minSolved'))}
        ${select(
          t('minRating'),
          RATINGS.filter((rating) => rating <= maxRating),
          minRating,
          set('minRating'),
        )}
        ${select(
          t('maxRating'),
          RATINGS.filter((rating) => rating >= minRating),
          maxRating,
          set('maxRating'),
        )}
      </div>
      ${textInput(t('offerComment'), terms.comment ?? '', set('comment'))}
      ${button(t('openOffer'), () => this.run(open))}`;
  }

  private async run(work: () => Promise<void>): Promise<void> {
    await this.actions.run('offer', work);
    this.host.focusOn('.offer h3');
  }
}
