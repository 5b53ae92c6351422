import { html, LitElement, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { EngagementPanel } from '../engagement/panel.ts';
import { choices, onSubmit } from './controls.ts';
import { Day } from './day.ts';
import { Editions } from './editions.ts';
import { Mistake, WRONG_TOKEN } from './errors.ts';
import { CsvExport } from './export.ts';
import { Leagues } from './leagues.ts';
import { Messages } from './messages.ts';
import { PlayerPanel } from './player.ts';
import { dropRepeatedClick } from './question.ts';
import { PlayerSearch } from './search.ts';
import { Session } from './session.ts';
import { renderStorage } from './storage.ts';
import { Webhooks } from './webhooks.ts';

const TABS = [
  'day',
  'engagement',
  'players',
  'messages',
  'leagues',
  'editions',
  'webhooks',
  'export',
] as const;
type Tab = (typeof TABS)[number];

/** What an HTTP header can carry. */
const SENDABLE = /^[\x20-\xff]+$/;

/** The operator's page: the storage forecast, a tab for each tool, and beside them the player who was opened. */
export class OperatorPage extends LitElement {
  @state() private tab: Tab = 'day';
  @state() private hasSignedIn = false;

  private readonly session = new Session(this);
  private readonly player: PlayerPanel = new PlayerPanel(
    this.session,
    (player) => this.search.replace(player),
    (id) => this.search.remove(id),
  );
  private readonly search = new PlayerSearch(this.session, this.player.open);
  private readonly day = new Day(
    this.session,
    this.player.open,
    () => this.hasSignedIn && this.tab === 'day',
  );
  private readonly tools: Record<Tab, { render(): TemplateResult }> = {
    day: this.day,
    engagement: new EngagementPanel(
      this.session,
      'operator',
      () => this.hasSignedIn && this.tab === 'engagement',
    ),
    players: this.search,
    messages: new Messages(this.session, this.player.open),
    leagues: new Leagues(this.session),
    editions: new Editions(this.session, () => this.hasSignedIn && this.tab === 'editions'),
    webhooks: new Webhooks(this.session, () => this.hasSignedIn && this.tab === 'webhooks'),
    export: new CsvExport(this.session),
  };

  override connectedCallback(): void {
    super.connectedCallback();
    this.parentElement?.addEventListener('click', dropRepeatedClick, { capture: true });
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override willUpdate(): void {
    if (!this.session.token) this.hasSignedIn = false;
  }

  protected override render(): TemplateResult {
    return html`${this.hasSignedIn ? this.renderTools() : this.renderSignIn()}${this.session.renderOutcome()}`;
  }

  private renderSignIn(): TemplateResult {
    const signIn = onSubmit(({ token = '' }) => this.session.run(() => this.signIn(token.trim())));
    return html`<section class="card sign-in">
      <h1>Operator</h1>
      <form class="row" @submit=${signIn}>
        <label class="grow">ADMIN_TOKEN<input name="token" type="password" autocomplete="off" required></label>
        <button class="primary">Sign in</button>
      </form>
      <p class="quiet">The token stays in this page's memory. A reload forgets it.</p>
    </section>`;
  }

  private renderTools(): TemplateResult {
    const { day, player, session } = this;
    const refresh = (): void => {
      session.say(undefined);
      session.refresh();
      day.recount();
    };
    const choose = (tab: Tab): void => {
      this.tab = tab;
      session.say(undefined);
      player.close();
    };
    // Every tool stays in the page, so that what was typed into one outlasts a look at another.
    return html`<header class="row">
        <h1 class="grow" tabindex="-1">Operator</h1>
        <button class="link" @click=${refresh}>Refresh</button>
        <button class="link" @click=${() => location.reload()}>Sign out</button>
      </header>
      ${day.latest && renderStorage(day.latest)}
      ${choices('Tool', TABS, this.tab, choose)}
      <div class="desk">
        <div class="tools">${TABS.map((tab) => html`<div ?hidden=${tab !== this.tab}>${this.tools[tab].render()}</div>`)}</div>
        ${player.render()}
      </div>`;
  }

  private async signIn(token: string): Promise<undefined> {
    if (!SENDABLE.test(token)) throw new Mistake(WRONG_TOKEN);
    this.session.token = token;
    await this.day.showToday();
    this.hasSignedIn = true;
    this.session.refresh();
    await this.updateComplete;
    this.querySelector('h1')?.focus();
  }
}
