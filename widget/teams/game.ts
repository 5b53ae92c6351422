import { html, type TemplateResult } from 'lit';
import { startGame } from '../../shared/client/calls/games.ts';
import type { GamePage } from '../../shared/contract/games.ts';
import type { AccountView } from '../account/account.ts';
import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Actions } from '../core/forms.ts';
import { renderScreen } from '../core/screen.ts';
import { backButton } from './back.ts';
import { Chat } from './chat.ts';
import { forgetDraft } from './draft.ts';
import { Ending } from './ending.ts';
import { Entrance } from './entrance.ts';
import { Exits } from './exits.ts';
import { HandicapView } from './handicap.ts';
import { renderLineup } from './lineup.ts';
import { LiveGame } from './live-game.ts';
import { OfferView } from './offer.ts';
import { SlotTools } from './slot-tools.ts';
import { isMyTurn, isPlaying } from './slots.ts';
import { Table } from './table.ts';
import { renderTurns } from './turns.ts';
import { reword, TeamActions, type Ways } from './ways.ts';
import { describeBoard, describeStatus, describeTerms, describeType, listFacts, wordsOf } from './words.ts';

/** A game's page, in setup, running and finished. */
export class GameView {
  readonly live: LiveGame;
  /** The turn or the status that was last shown, so that a change is spoken once. */
  private moment: string | undefined;
  private readonly actions: Actions;
  private readonly chat: Chat;
  private readonly ending: Ending;
  private readonly entrance: Entrance;
  private readonly exits: Exits;
  private readonly handicap: HandicapView;
  private readonly offer: OfferView;
  private readonly table: Table;
  private readonly tools: SlotTools;

  constructor(
    private readonly host: SlideboardElement,
    private readonly account: AccountView,
    private readonly ways: Ways,
    id: string,
    linkCode: string | undefined,
  ) {
    const live = new LiveGame(host, id);
    const actions = new TeamActions(host, ways);
    this.live = live;
    this.actions = actions;
    // With actions of their own, neither waits for the other or loses its error to it.
    this.chat = new Chat(host, live, new TeamActions(host, ways));
    this.table = new Table(host, live, new TeamActions(host, ways));
    this.ending = new Ending(host, actions);
    this.entrance = new Entrance(host, live, actions, account, linkCode);
    this.exits = new Exits(host, live, actions, ways);
    this.handicap = new HandicapView(host, live, actions);
    this.offer = new OfferView(host, live, actions);
    this.tools = new SlotTools(host, live, actions);
  }

  onKey(event: KeyboardEvent): void {
    const game = this.live.remote.value;
    // The arrow keys scroll the chat and the list of turns.
    if (game && isMyTurn(game) && !(event.target as Element).closest('.log')) this.table.board.onKey(event);
  }

  close(): void {
    this.live.close();
    this.ending.pause();
  }

  render(): TemplateResult {
    const { host, live } = this;
    const t = wordsOf(host);
    const game = live.follow();
    const corner = backButton(t('allGames'), () => this.ways.open());
    if (!game) {
      const refusal = live.gone && reword(host, live.remote.error ?? {});
      const main = refusal ? html`<p class="status" role="alert">${refusal}</p>` : live.remote.renderBox();
      return renderScreen(host, { title: t('teamGames'), subtitle: t('teamsTagline'), corner, main });
    }
    this.speak(game);
    if (game.result) forgetDraft(host.server.store, game.id);
    const trouble = live.troubled ? t('reconnecting') : '';
    const facts = listFacts(describeBoard(host, game.settings), describeStatus(host, game));
    return renderScreen(host, {
      title: describeType(host, game.settings),
      subtitle: html`<b class="error" role="status">${trouble}</b>${trouble ? '' : facts}`,
      corner,
      main: html`${this.entrance.render(game)}${this.renderMain(game)}`,
      side: html`${this.renderSide(game)}${this.chat.render(game)}${this.exits.render(game)}`,
    });
  }

  private renderMain(game: GamePage): TemplateResult {
    const { host } = this;
    const { turn, result, settings } = game;
    if (result) return this.ending.render(game, result);
    const terms = html`<p class="quiet ${turn ? 'middle' : ''}">${describeTerms(host, settings)}</p>`;
    if (turn) return html`${this.table.render(game, turn)}${terms}`;
    return html`${terms}${renderLineup(host, game, this.tools)}${this.renderStart(game)}`;
  }

  private renderSide(game: GamePage): TemplateResult {
    const { host } = this;
    const { player } = host.server;
    // A newcomer arrives under a generated name, which their friends would not know.
    const naming =
      player && isPlaying(game) ? html`<section>${this.account.renderName(player)}</section>` : '';
    if (game.status === 'setup')
      return html`${this.offer.render(game)}${this.handicap.render(game)}${naming}`;
    return html`${renderLineup(host, game, this.tools)}${renderTurns(host, game)}`;
  }

  private renderStart({ missing, me }: GamePage): TemplateResult {
    const { host, live, actions } = this;
    const t = wordsOf(host);
    const leads = me.role === 'master';
    const start = (): Promise<void> => live.change(startGame).then(() => host.focusOn('h2', false));
    const lines = missing.length > 0 ? missing : [t(leads ? 'readyToStart' : 'masterStarts')];
    const options = { kind: 'primary', disabled: missing.length > 0 };
    return html`<div class="box middle missing">
      <ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>
      ${leads ? html`<div class="actions">${button(t('startGame'), () => actions.run('start', start), options)}</div>` : ''}
      ${actions.renderOutcome('start')}
    </div>`;
  }

  private speak(game: GamePage): void {
    const moment = `${game.status} ${game.turn?.number} ${game.turn?.slot}`;
    // After this render, which cannot change what it is drawing.
    if (this.moment && moment !== this.moment)
      queueMicrotask(() => this.host.announce(describeStatus(this.host, game)));
    this.moment = moment;
  }
}
