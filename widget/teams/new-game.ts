import { html, type TemplateResult } from 'lit';
import { createGame } from '../../shared/client/calls/games.ts';
import { FEWEST_PLAYERS, MOST_MOVES_A_TURN, MOST_PLAYERS } from '../../shared/contract/game-limits.ts';
import type { GameSettings } from '../../shared/contract/games.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { button, choices } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { type Actions, range, select, selectSide } from '../core/forms.ts';
import { renderScreen } from '../core/screen.ts';
import { backButton } from './back.ts';
import { TeamActions, type Ways } from './ways.ts';
import { describeSeconds, wordsOf } from './words.ts';

const TURN_SECONDS = [30, 60, 120, 300, 900, 3600, 14_400, 43_200, 86_400, 259_200, 604_800];
const FIRST_SIZES = { team: [2, 2], zen: [4] };

/** The form for what is fixed at a game's creation. */
export class NewGame {
  private settings: GameSettings = {
    type: 'team',
    teamSizes: FIRST_SIZES.team,
    width: 4,
    height: 4,
    difficulty: 'normal',
    movesPerTurn: 5,
    turnSeconds: 86_400,
    onMissedTurn: 'skip',
  };
  private readonly actions: Actions;

  constructor(
    private readonly host: SlideboardElement,
    private readonly ways: Ways,
    private readonly cancel: () => void,
  ) {
    this.actions = new TeamActions(host, ways);
  }

  render(): TemplateResult {
    const { host, actions, settings } = this;
    const { server } = host;
    const t = wordsOf(host);
    const create = async (): Promise<void> =>
      this.ways.open((await server.asPlayer(() => createGame(server, settings))).id);
    const setType = (type: GameSettings['type']): void => {
      if (type !== settings.type) this.change({ type, teamSizes: FIRST_SIZES[type] });
    };
    const main = html`${choices(t('gameType'), ['team', 'zen'] as const, settings.type, t, setType)}
      <p class="quiet">${t(settings.type === 'zen' ? 'zenHelp' : 'teamHelp')}</p>
      <div class="fields">${settings.teamSizes.map((_, at) => this.renderSize(at))}</div>
      ${choices(t('difficulty'), DIFFICULTIES, settings.difficulty, t, (difficulty) => this.change({ difficulty }))}
      <div class="fields">
        ${selectSide(t('columns'), settings.width, (width) => this.change({ width }))}
        ${selectSide(t('rows'), settings.height, (height) => this.change({ height }))}
      </div>
      ${this.renderTurnFields()}
      <div class="actions" part="actions">${button(t('createGame'), () => actions.run('create', create), { kind: 'primary' })}</div>
      ${server.player ? '' : html`<p class="quiet middle">${t('ratingAhead')}</p>`}${actions.renderOutcome('create')}`;
    const corner = backButton(t('cancel'), this.cancel);
    return renderScreen(host, { title: t('newGame'), subtitle: t('newGameHelp'), corner, main });
  }

  /** Offers only the sizes that make a legal game with the other team's. */
  private renderSize(at: number): TemplateResult {
    const t = wordsOf(this.host);
    const { type, teamSizes } = this.settings;
    const other = teamSizes[1 - at] ?? 0;
    return select(
      type === 'zen' ? t('players') : t('playersIn', { team: at + 1 }),
      range(Math.max(1, FEWEST_PLAYERS - other), MOST_PLAYERS - other),
      teamSizes[at] as number,
      (size) => this.change({ teamSizes: teamSizes.map((old, team) => (team === at ? size : old)) }),
    );
  }

  private renderTurnFields(): TemplateResult {
    const { host, settings } = this;
    const t = wordsOf(host);
    return html`<div class="fields">
      ${select(t('movesPerTurn'), range(1, MOST_MOVES_A_TURN), settings.movesPerTurn, (movesPerTurn) => this.change({ movesPerTurn }))}
      ${select(
        t('turnTime'),
        TURN_SECONDS,
        settings.turnSeconds,
        (turnSeconds) => this.change({ turnSeconds }),
        (seconds) => describeSeconds(host, seconds),
      )}
      ${select(t('onMissedTurn'), ['skip', 'lose'] as const, settings.onMissedTurn, (onMissedTurn) => this.change({ onMissedTurn }), t)}
    </div>`;
  }

  private change(changes: Partial<GameSettings>): void {
    this.settings = { ...this.settings, ...changes };
    this.host.refresh();
  }
}
