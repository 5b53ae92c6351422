import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { getGames, getGamesStatus, getMyGames } from '../../shared/client/calls/games.ts';
import { nameField } from '../account/name.ts';
import { recoveryReminder } from '../account/recovery-code.ts';
import { signInForm } from '../account/sign-in.ts';
import { Alarm } from '../core/alarm.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { Load } from '../core/load.ts';
import { now } from '../core/now.ts';
import { screen } from '../core/screen.ts';
import { alertBox } from '../core/status.ts';
import './inbox.ts';
import './lists.ts';
import './new-game.ts';
import { TeamView } from './team-view.ts';

const POLL_MS = 30_000;

/** The screen outside a game: the lists, the inbox, the player, and the way to a new game. */
class Lobby extends TeamView {
  /** Says what the player did to get here. */
  @property({ attribute: false }) greeting?: string;
  @state() private showsForm = false;
  /** Counts the times that the status route has had news, at which the lists and the inbox are read again. */
  @state() private news = 0;

  private polledAt = 0;
  private readonly rating = new Load(this, {
    args: () => [this.store.player?.id],
    // For a newcomer there is none, and the call only finds out whether team games are switched on.
    fetch: async ([player]): Promise<number | null> =>
      player
        ? (await this.store.call(getMyGames, { limit: 1 })).rating
        : getGames(this.store, { limit: 1 }).then(() => null),
    revision: () => this.store.revision,
  });
  private readonly status: Load<[string], string> = new Load(this, {
    args: () => this.store.player && [this.store.player.id],
    fetch: async (): Promise<string> => {
      this.polledAt = now();
      const before = this.status.value;
      const status = JSON.stringify(await this.store.call(getGamesStatus));
      if (before !== undefined && before !== status) this.news++;
      return status;
    },
    revision: () => this.store.revision,
  });

  constructor() {
    super();
    new Alarm(
      this,
      () =>
        this.store.player && !this.isSwitchedOff
          ? Math.max(this.polledAt + POLL_MS, this.status.retryAt)
          : undefined,
      () => document.hidden || this.status.reload(),
    );
  }

  private get isSwitchedOff(): boolean {
    return this.rating.error?.code === 'switched_off';
  }

  protected override render(): TemplateResult {
    const { t } = this;
    if (this.showsForm)
      return html`<slideboard-new-game @close=${() => this.showForm(false)}></slideboard-new-game>`;
    const heading = { title: t('teamGames'), subtitle: t('teamsTagline') };
    if (this.isSwitchedOff) return screen({ ...heading, main: alertBox(t('teamsOff')) });
    return screen({
      ...heading,
      corner: button(t('newGame'), () => this.showForm(true), { kind: 'primary compact' }),
      main: html`${this.greeting && html`<p class="notice news">${this.greeting}</p>`}
        <slideboard-game-lists .news=${this.news}></slideboard-game-lists>`,
      side: this.renderSide(),
    });
  }

  private renderSide(): unknown {
    const { t, actions } = this;
    const { player, isNewcomer } = this.store;
    if (isNewcomer)
      return html`<h3 class="unseen">${t('you')}</h3>${signInForm(() => this.widget.focusOn('h2'))}`;
    if (!player) return '';
    const rating = this.rating.value;
    return html`<slideboard-inbox .news=${this.news}></slideboard-inbox>
      <section aria-label=${t('you')}>
        <h3>${t('you')}</h3>
        ${nameField}
        <div class="row spread">
          <dl><dt>${t('yourRating')}</dt><dd>${rating ?? '–'}</dd></dl>
          ${rating === null ? button(t('ratingFirst'), () => this.navigation.getRating()) : ''}
        </div>
        <p class="quiet">${t('ratingHelp')}</p>
        <div class="row spread">
          <dl><dt>${t('yourId')}</dt><dd class="id"><code>${player.id}</code></dd></dl>
          ${actions.renderCopy('id', player.id)}
        </div>
        <p class="quiet">${t('yourIdHelp')}</p>
        ${actions.renderOutcome('id')}${recoveryReminder(t('keepGames'))}
      </section>`;
  }

  private showForm(isShown: boolean): void {
    this.showsForm = isShown;
    this.widget.focusOn('h2', { scroll: true });
  }
}

define('slideboard-team-lobby', Lobby);
