import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { createGame } from '../../shared/client/calls/games.ts';
import { MAX_MOVES_PER_TURN, MAX_PLAYERS, MIN_PLAYERS } from '../../shared/contract/game-limits.ts';
import type { GameSettings } from '../../shared/contract/games.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { button, choices, iconButton } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { formatDuration } from '../core/formats.ts';
import { screen } from '../core/screen.ts';
import { range, select, selectSize } from '../forms/inputs.ts';
import { CROSS_ICON, TeamView } from './team-view.ts';

const TURN_SECONDS = [30, 60, 120, 300, 900, 3600, 14_400, 43_200, 86_400, 259_200, 604_800];
const FIRST_SIZES = { team: [2, 2], zen: [4] };

/** The form for what is fixed at a game's creation. Fires `close`. */
class NewGame extends TeamView {
  @state() private settings: GameSettings = {
    type: 'team',
    teamSizes: FIRST_SIZES.team,
    width: 4,
    height: 4,
    difficulty: 'normal',
    movesPerTurn: 5,
    turnSeconds: 86_400,
    onMissedTurn: 'skip',
  };

  protected override render(): TemplateResult {
    const { t, actions, settings } = this;
    const create = async (): Promise<void> =>
      this.navigation.openGame((await this.store.call(createGame, settings)).id);
    const setType = (type: GameSettings['type']): void => {
      if (type !== settings.type) this.change({ type, teamSizes: FIRST_SIZES[type] });
    };
    const main = html`${choices(t('gameType'), ['team', 'zen'] as const, settings.type, t, setType)}
      <p class="quiet">${t(settings.type === 'zen' ? 'zenHelp' : 'teamHelp')}</p>
      <div class="fields">${settings.teamSizes.map((_, at) => this.renderSize(at))}</div>
      ${choices(t('difficulty'), DIFFICULTIES, settings.difficulty, t, (difficulty) => this.change({ difficulty }))}
      <div class="fields">${selectSize(t, settings, (size) => this.change(size))}</div>
      ${this.renderTurnFields()}
      <div class="actions" part="actions">${button(t('createGame'), () => actions.run('create', create), { kind: 'primary' })}</div>
      ${this.store.isNewcomer ? html`<p class="quiet middle">${t('ratingAhead')}</p>` : ''}${actions.renderOutcome('create')}`;
    const corner = iconButton(CROSS_ICON, t('cancel'), () => this.notify('close'));
    return screen({ title: t('newGame'), subtitle: t('newGameHelp'), corner, main });
  }

  /** Offers only the sizes that make a legal game with the other team's. */
  private renderSize(at: number): TemplateResult {
    const { t } = this;
    const { type, teamSizes } = this.settings;
    const other = teamSizes[1 - at] ?? 0;
    return select(
      type === 'zen' ? t('players') : t('playersIn', { team: at + 1 }),
      range(Math.max(1, MIN_PLAYERS - other), MAX_PLAYERS - other),
      teamSizes[at] as number,
      (size) => this.change({ teamSizes: teamSizes.map((old, team) => (team === at ? size : old)) }),
    );
  }

  private renderTurnFields(): TemplateResult {
    const { t, settings } = this;
    return html`<div class="fields">
      ${select(t('movesPerTurn'), range(1, MAX_MOVES_PER_TURN), settings.movesPerTurn, (movesPerTurn) => this.change({ movesPerTurn }))}
      ${select(
        t('turnTime'),
        TURN_SECONDS,
        settings.turnSeconds,
        (turnSeconds) => this.change({ turnSeconds }),
        (seconds) => formatDuration(seconds, t.locale),
      )}
      ${select(t('onMissedTurn'), ['skip', 'lose'] as const, settings.onMissedTurn, (onMissedTurn) => this.change({ onMissedTurn }), t)}
    </div>`;
  }

  private change(changes: Partial<GameSettings>): void {
    this.settings = { ...this.settings, ...changes };
  }
}

define('slideboard-new-game', NewGame);
