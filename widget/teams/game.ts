import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { startGame } from '../../shared/client/calls/games.ts';
import type { GamePage } from '../../shared/contract/games.ts';
import { nameField } from '../account/name.ts';
import { button, iconButton } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { screen } from '../core/screen.ts';
import { alertBox, statusBox } from '../core/status.ts';
import { CROSS_ICON, TeamView } from './team-view.ts';
import './chat.ts';
import { forgetDraft } from './turn-board.ts';
import './handicap.ts';
import './joining.ts';
import './leaving.ts';
import './lineup.ts';
import { LiveGame } from './live-game.ts';
import './offer.ts';
import './result.ts';
import { isPlaying } from './slots.ts';
import './turn-board.ts';
import { turnList } from './history.ts';
import {
  describeBoard,
  describeMissing,
  describeStatus,
  describeTerms,
  describeType,
  listFacts,
  reword,
} from './words.ts';

/** One game's page, in setup, running and finished. Give another game to a new element. */
class GameView extends TeamView {
  @property({ attribute: false }) gameId = '';
  /** From the invitation link that led here. */
  @property({ attribute: false }) linkCode?: string;

  private readonly live: LiveGame = new LiveGame(this);
  /** The turn or the status that was last shown, so that a change is spoken once. */
  private lastMoment: string | undefined;

  protected override render(): TemplateResult {
    const { t, live } = this;
    const game = live.game && live.history.complete(live.game);
    const corner = iconButton(CROSS_ICON, t('allGames'), () => this.navigation.openGame());
    if (!game) {
      const refusal = live.isGone && reword(t, live.load.error ?? {});
      const main = refusal ? alertBox(refusal) : statusBox(t, live.load);
      return screen({ title: t('teamGames'), subtitle: t('teamsTagline'), corner, main });
    }
    const trouble = live.isTroubled ? t('reconnecting') : '';
    const facts = listFacts(describeBoard(t, game.settings), describeStatus(t, game));
    return screen({
      title: describeType(t, game.settings),
      subtitle: html`<b class="error" role="status">${trouble}</b>${trouble ? '' : facts}`,
      corner,
      main: html`${live.news.render(game)}
        <slideboard-joining .game=${game} .live=${live} .linkCode=${this.linkCode}></slideboard-joining>
        ${this.renderMain(game)}`,
      side: html`${this.renderSide(game)}
        <slideboard-chat .game=${game} .live=${live}></slideboard-chat>
        <slideboard-leaving .game=${game} .live=${live}></slideboard-leaving>`,
    });
  }

  protected override updated(): void {
    const { game } = this.live;
    if (!game) return;
    const moment = `${game.status} ${game.turn?.number} ${game.turn?.slot}`;
    if (this.lastMoment && moment !== this.lastMoment) this.widget.announce(describeStatus(this.t, game));
    this.lastMoment = moment;
    if (game.result) forgetDraft(this.store.storage, game.id);
  }

  private renderMain(game: GamePage): TemplateResult {
    const { live } = this;
    const { turn, result, settings } = game;
    if (result) return html`<slideboard-game-result .game=${game} .live=${live}></slideboard-game-result>`;
    const terms = html`<p class="quiet ${turn ? 'middle' : ''}">${describeTerms(this.t, settings)}</p>`;
    if (turn)
      return html`<slideboard-turn-board .game=${game} .live=${live}></slideboard-turn-board>${terms}`;
    return html`${this.renderStart(game)}${terms}${this.renderLineup(game)}`;
  }

  private renderSide(game: GamePage): TemplateResult {
    const { live } = this;
    if (game.status !== 'setup')
      return html`${this.renderLineup(game)}${turnList(this.t, game, live.history)}`;
    // A newcomer arrives under a generated name, which their friends would not know.
    return html`<slideboard-offer .game=${game} .live=${live}></slideboard-offer>
      <slideboard-handicap .game=${game} .live=${live}></slideboard-handicap>
      ${this.store.player && isPlaying(game) ? html`<section>${nameField}</section>` : ''}`;
  }

  private renderLineup(game: GamePage): TemplateResult {
    return html`<slideboard-lineup .game=${game} .live=${this.live}></slideboard-lineup>`;
  }

  private renderStart(game: GamePage): TemplateResult {
    const { t, live, actions } = this;
    const missing = describeMissing(t, game);
    const isMaster = game.me.role === 'master';
    const start = (): Promise<void> =>
      live.change(startGame).then(() => this.widget.focusOn('h2', { scroll: true }));
    const lines = missing.length > 0 ? missing : [t(isMaster ? 'readyToStart' : 'masterStarts')];
    const options = { kind: 'primary', disabled: missing.length > 0 };
    return html`<div class="box middle missing">
      <ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>
      ${isMaster ? html`<div class="actions">${button(t('startGame'), () => actions.run('start', start), options)}</div>` : ''}
      ${actions.renderOutcome('start')}
    </div>`;
  }
}

define('slideboard-team-game', GameView);
