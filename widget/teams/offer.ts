import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { openOffer, withdrawOffer } from '../../shared/client/calls/games.ts';
import type { Offer } from '../../shared/contract/games.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { range, select, textInput } from '../forms/inputs.ts';
import { type GameChange, GamePart } from './game-part.ts';
import { slotsOf } from './slots.ts';
import { describeOffer, type TeamWords } from './words.ts';

const RATINGS = range(0, 20).map((step) => step * 5);
const SOLVED = [0, 3, 5, 10, 20, 50, 100, 365, 1000];

export function offerTerms(t: TeamWords, offer: Offer): TemplateResult {
  return html`<p>${describeOffer(t, offer)}</p>${offer.comment ? html`<q dir="auto">${offer.comment}</q>` : ''}`;
}

/** The game's open offer, for those in it. The master can open and withdraw one. */
class OfferView extends GamePart {
  @state() private terms: Offer = {
    slots: Infinity,
    minRating: 0,
    maxRating: 100,
    minSolved: 0,
    comment: '',
  };

  protected override render(): TemplateResult | '' {
    const { t, game, live, actions } = this;
    const { offer, me } = game;
    const empty = slotsOf(game).filter(({ status }) => status === 'empty').length;
    const isMaster = me.role === 'master';
    if (offer ? me.role === 'stranger' : !isMaster || empty === 0) return '';
    const withdraw = button(t('withdrawOffer'), () =>
      this.run({
        send: () => live.change(withdrawOffer),
        isDone: (now) => !now.offer,
        conclude: () => t('offerWithdrawn'),
      }),
    );
    return html`<section class="offer" aria-label=${t('offer')}>
      <h3 tabindex="-1">${t('offer')}</h3>
      ${offer ? [offerTerms(t, offer), isMaster ? withdraw : ''] : this.renderForm(empty)}
      ${actions.renderOutcome('offer')}
    </section>`;
  }

  private renderForm(empty: number): TemplateResult {
    const { t, live, terms } = this;
    const { minRating, maxRating, minSolved } = terms;
    const slots = Math.min(terms.slots, empty);
    const set =
      <Name extends keyof Offer>(name: Name) =>
      (value: Offer[Name]): void => {
        this.terms = { ...terms, [name]: value };
      };
    const open: GameChange = {
      send: () => live.change(openOffer, { ...terms, slots, comment: terms.comment?.trim() || null }),
      isDone: ({ offer }) => !!offer,
    };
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

  private async run(change: GameChange): Promise<void> {
    await this.perform('offer', change);
    this.widget.focusOn('.offer h3');
  }
}

define('slideboard-offer', OfferView);
