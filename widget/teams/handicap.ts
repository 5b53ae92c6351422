import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { arrangeGame } from '../../shared/client/calls/games.ts';
import { MAX_HANDICAP } from '../../shared/contract/game-limits.ts';
import type { TeamGame } from '../../shared/contract/games.ts';
import { button, choices } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { GamePart } from './game-part.ts';

/** The master's controls for the handicap. */
class Handicap extends GamePart {
  /** The team that a number would go to, while no team has one. */
  @state() private chosen = 1;

  protected override render(): TemplateResult | '' {
    const { t, game, actions } = this;
    if (game.me.role !== 'master' || game.settings.type === 'zen') return '';
    const { number: team = this.chosen, handicap: moves = 0 } =
      game.teams.find(({ handicap }) => handicap) ?? {};
    const choose = (other: number): void => {
      this.chosen = other;
      if (moves) actions.run('handicap', () => this.set(other, moves));
    };
    const submit = async (typed: string): Promise<unknown> => {
      const number = Number(typed.normalize('NFKC'));
      if (!Number.isInteger(number) || number < 0 || number > MAX_HANDICAP)
        return t('typeMoves', { most: MAX_HANDICAP });
      return this.set(team, number);
    };
    const field = {
      label: t('handicapMoves'),
      action: t('setHandicap'),
      value: String(moves),
      literal: true,
    };
    return html`<section aria-label=${t('handicap')}>
      <h3>${t('handicap')}</h3>
      ${this.renderSuggestion(game)}
      ${choices(t('handicapTeam'), [1, 2], team, (number) => t('teamName', { team: number }), choose)}
      ${actions.renderField('handicap', field, submit)}
    </section>`;
  }

  private renderSuggestion({ suggestedHandicap: suggestion }: TeamGame): TemplateResult {
    const { t } = this;
    const advice = suggestion && t(suggestion.moves ? 'suggested' : 'noneSuggested', suggestion);
    const use = (team: number, moves: number): TemplateResult =>
      button(t('useSuggestion'), () => this.actions.run('handicap', () => this.set(team, moves)));
    return html`<div class="row spread">
      <p class="quiet">${t('handicapHelp')} ${advice}</p>
      ${suggestion?.moves ? use(suggestion.team, suggestion.moves) : ''}
    </div>`;
  }

  private set(team: number, moves: number): Promise<unknown> {
    return this.attempt('handicap', {
      send: () => this.live.change(arrangeGame, { handicap: { team, moves } }),
      isDone: ({ teams }) =>
        teams.every(({ number, handicap }) => handicap === (number === team ? moves : 0)),
      conclude: () => this.t('handicapSet'),
    });
  }
}

define('slideboard-handicap', Handicap);
