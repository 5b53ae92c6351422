import { html, type TemplateResult } from 'lit';
import { getGames, getMyGames } from '../../shared/client/calls/games.ts';
import type { GameSettings, Team, TeamGame, TeamGames } from '../../shared/contract/games.ts';
import { isolate } from '../../shared/text.ts';
import { choices } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Paged } from '../core/paged.ts';
import { isMyTurn } from './slots.ts';
import { asReader, type Ways } from './ways.ts';
import {
  describeBoard,
  describeOffer,
  describeSeconds,
  describeStatus,
  describeType,
  listFacts,
  wordsOf,
} from './words.ts';

const TABS = { mine: 'myGames', waiting: 'waitingRoom', running: 'running', finished: 'finished' } as const;
const TYPES = [undefined, 'team', 'zen'] as const;
const ROWS = 10;

type Tab = keyof typeof TABS;

/** The player's games, the waiting room, and everyone's running and finished games. */
export class Lists {
  private tab: Tab;
  private type: GameSettings['type'] | undefined;
  /** Counts the times that the list was asked for afresh. */
  private visits = 0;
  private readonly games: Paged<TeamGame>;

  constructor(
    private readonly host: SlideboardElement,
    private readonly ways: Ways,
  ) {
    this.games = new Paged(host);
    this.tab = host.server.player ? 'mine' : 'waiting';
  }

  reload(): void {
    this.visits++;
    this.host.refresh();
  }

  render(): TemplateResult {
    const { host, tab, type } = this;
    const t = wordsOf(host);
    const show = (chosenTab: Tab, chosenType: Lists['type']): void => {
      [this.tab, this.type] = [chosenTab, chosenType];
      this.reload();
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
    const games = this.games.render(
      `${host.server.player?.id}:${this.visits}:`,
      (cursor) => this.fetch(cursor).then(({ games: items, next }) => ({ items, next })),
      (items) => this.renderGames(items),
    );
    return html`${tabs}${tab === 'mine' ? '' : filter}${games}`;
  }

  private async fetch(cursor: string | undefined): Promise<TeamGames> {
    const { tab: list, type } = this;
    const { server } = this.host;
    const page = { limit: ROWS, cursor };
    if (list !== 'mine') return asReader(server, () => getGames(server, { list, type, ...page }));
    return server.player ? server.asPlayer(() => getMyGames(server, page)) : { games: [], next: null };
  }

  private renderGames(games: TeamGame[]): TemplateResult {
    const { tab } = this;
    const none = tab === 'mine' ? 'noMyGames' : tab === 'waiting' ? 'noOffers' : 'noGames';
    if (games.length === 0) return html`<p class="status quiet">${wordsOf(this.host)(none)}</p>`;
    return html`<ul class="games" part="games">${games.map((game) => this.renderGame(game))}</ul>`;
  }

  private renderGame(game: TeamGame): TemplateResult {
    const { host } = this;
    const { id, settings, offer, teams, me } = game;
    const namesIn = ({ slots }: Team): string =>
      slots.flatMap(({ player }) => (player ? isolate(player.name) : [])).join(', ');
    const calls = isMyTurn(game) || me.role === 'invited';
    return html`<li><button type="button" class="entry" @click=${() => this.ways.open(id)}>
      <span class="row spread"><b>${describeType(host, settings)}</b>
        <span class=${calls ? 'badge strong' : 'badge'}>${describeStatus(host, game)}</span></span>
      <span class="line">${teams
        .map(namesIn)
        .filter(Boolean)
        .join(` ${wordsOf(host)('versus')} `)}</span>
      <span class="quiet">${listFacts(
        describeBoard(host, settings),
        describeSeconds(host, settings.turnSeconds),
        offer && describeOffer(host, offer),
      )}</span>
      ${offer?.comment ? html`<q dir="auto">${offer.comment}</q>` : ''}
    </button></li>`;
  }
}
