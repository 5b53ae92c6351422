import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { getGames, getMyGames } from '../../shared/client/calls/games.ts';
import type { GameSettings, Team, TeamGame, TeamGames } from '../../shared/contract/games.ts';
import { isolate } from '../../shared/text.ts';
import { choices } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { formatDuration } from '../core/formats.ts';
import { Paged } from '../core/paged.ts';
import { isMyTurn } from './slots.ts';
import { TeamView } from './team-view.ts';
import { describeBoard, describeOffer, describeStatus, describeType, listFacts } from './words.ts';

const TABS = { mine: 'myGames', waiting: 'waitingRoom', running: 'running', finished: 'finished' } as const;
const TYPES = [undefined, 'team', 'zen'] as const;
const ROWS = 10;

type Tab = keyof typeof TABS;

/** The player's games, the waiting room, and everyone's running and finished games. */
class GameLists extends TeamView {
  /** When this changes, the list is read again. */
  @property({ attribute: false }) news = 0;
  @state() private chosenTab?: Tab;
  @state() private type?: GameSettings['type'];

  private readonly games = new Paged(this, {
    args: () => [this.tab, this.type, this.store.player?.id],
    fetch: (_, cursor) => this.fetch(cursor).then(({ games: items, next }) => ({ items, next })),
    revision: () => this.news,
  });

  private get tab(): Tab {
    return this.chosenTab ?? (this.store.player ? 'mine' : 'waiting');
  }

  protected override render(): TemplateResult {
    const { t, tab, type } = this;
    const show = (chosenTab: Tab, chosenType: GameLists['type']): void => {
      [this.chosenTab, this.type] = [chosenTab, chosenType];
      this.games.reload();
    };
    const tabs = choices(
      t('games'),
      Object.keys(TABS) as Tab[],
      tab,
      (name) => t(TABS[name]),
      (name) => show(name, type),
    );
    const filter = choices(
      t('gameType'),
      TYPES,
      type,
      (name) => t(name ?? 'anyType'),
      (name) => show(tab, name),
    );
    const games = this.games.render((items) => this.renderGames(items));
    return html`${tabs}${tab === 'mine' ? '' : filter}${games}`;
  }

  private async fetch(cursor: string | undefined): Promise<TeamGames> {
    const { tab: list, type } = this;
    const { store } = this;
    const page = { limit: ROWS, cursor };
    if (list !== 'mine') return store.call(getGames, { list, type, ...page });
    return store.player ? store.call(getMyGames, page) : { games: [], next: null };
  }

  private renderGames(games: TeamGame[]): TemplateResult {
    const { tab } = this;
    const none = tab === 'mine' ? 'noMyGames' : tab === 'waiting' ? 'noOffers' : 'noGames';
    if (games.length === 0) return html`<p class="status quiet">${this.t(none)}</p>`;
    return html`<ul class="games" part="games">${games.map((game) => this.renderGame(game))}</ul>`;
  }

  private renderGame(game: TeamGame): TemplateResult {
    const { t } = this;
    const { id, settings, offer, teams, me } = game;
    const namesIn = ({ slots }: Team): string =>
      slots.flatMap(({ player }) => (player ? isolate(player.name) : [])).join(t('comma'));
    const calls = isMyTurn(game) || me.role === 'invited';
    return html`<li><button type="button" class="entry" @click=${() => this.navigation.openGame(id)}>
      <span class="row spread"><b>${describeType(t, settings)}</b>
        <span class=${calls ? 'badge strong' : 'badge'}>${describeStatus(t, game)}</span></span>
      <span class="line">${teams
        .map(namesIn)
        .filter(Boolean)
        .join(` ${t('versus')} `)}</span>
      <span class="quiet">${listFacts(
        describeBoard(t, settings),
        formatDuration(settings.turnSeconds, t.locale),
        offer && describeOffer(t, offer),
      )}</span>
      ${offer?.comment ? html`<q dir="auto">${offer.comment}</q>` : ''}
    </button></li>`;
  }
}

define('slideboard-game-lists', GameLists);
